// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-ranks.h"

#include "rdma-error.h"

#ifdef NS3_MPI
#include "ns3/mpi-interface.h"

#include <boost/numeric/conversion/cast.hpp>
#include <mpi.h>
#endif

namespace ns3::rdma
{

void
Ranks::Refuse(const std::string& feature)
{
    if (GetCount() > 1)
    {
        throw InputError(feature + " cannot be distributed over MPI ranks; use one process");
    }
}

#ifdef NS3_MPI

uint32_t
Ranks::GetCount()
{
    return MpiInterface::GetSize();
}

uint32_t
Ranks::GetOwn()
{
    return MpiInterface::GetSystemId();
}

void
Ranks::Exchange(const std::vector<Parcel>& out, std::vector<Parcel>& in)
{
    // ns-3 takes every message with tag 0 for a packet of at most 2,000 bytes.
    constexpr int TAG = 1;
    const uint32_t count = GetCount();
    std::vector<MPI_Request> sends(count - 1);
    for (uint32_t step = 1; step < count; ++step)
    {
        const uint32_t to = (GetOwn() + step) % count;
        const std::vector<std::byte>& bytes = out[to].GetBytes();
        MPI_Isend(bytes.data(),
                  boost::numeric_cast<int>(bytes.size()),
                  MPI_BYTE,
                  to,
                  TAG,
                  MpiInterface::GetCommunicator(),
                  &sends[step - 1]);
    }
    for (uint32_t step = 1; step < count; ++step)
    {
        const uint32_t from = (GetOwn() + count - step) % count;
        MPI_Message message;
        MPI_Status status;
        int size = 0;
        MPI_Mprobe(from, TAG, MpiInterface::GetCommunicator(), &message, &status);
        MPI_Get_count(&status, MPI_BYTE, &size);
        MPI_Mrecv(in[from].Reset(size), size, MPI_BYTE, &message, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(sends.size(), sends.data(), MPI_STATUSES_IGNORE);
}

void
Ranks::Broadcast(uint32_t owner, void* bytes, size_t size)
{
    if (GetCount() > 1)
    {
        MPI_Bcast(bytes, size, MPI_BYTE, owner, MpiInterface::GetCommunicator());
    }
}

#else

uint32_t
Ranks::GetCount()
{
    return 1;
}

uint32_t
Ranks::GetOwn()
{
    return 0;
}

void
Ranks::Exchange(const std::vector<Parcel>&, std::vector<Parcel>&)
{
}

void
Ranks::Broadcast(uint32_t, void*, size_t)
{
}

#endif

} // namespace ns3::rdma
