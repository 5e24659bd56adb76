// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-mpi-session.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-ranks.h"

#ifdef NS3_MPI
#include "ns3/mpi-interface.h"

#include <mpi.h>
#endif

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace ns3::rdma
{

bool
MpiSession::IsWanted()
{
    // MPI itself can tell only after MPI_Init, which would cost a plain run a third of a second.
    const char* openMpi = std::getenv("OMPI_COMM_WORLD_SIZE");
    const char* count = openMpi ? openMpi : std::getenv("PMI_SIZE");
    return count && std::atoi(count) > 1;
}

#ifdef NS3_MPI

namespace
{

bool g_failedAlone = false;

} // namespace

void
MpiSession::Start()
{
    if (IsWanted() && !MpiInterface::IsEnabled())
    {
        // Static, so that it also ends when --help calls exit.
        static const MpiSession session;
    }
}

MpiSession::MpiSession()
{
    // Worker threads make no MPI call, but the library must be told that they exist.
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MpiInterface::Enable(MPI_COMM_WORLD);
    m_standardOutput = std::cout.rdbuf();
    if (!Ranks::IsFirst())
    {
        m_nowhere.open("/dev/null");
        std::cout.rdbuf(m_nowhere.rdbuf());
    }
}

MpiSession::~MpiSession()
{
    std::cout.flush().rdbuf(m_standardOutput);
    if (g_failedAlone)
    {
        MPI_Abort(MPI_COMM_WORLD, 2);
    }
    // mpiexec kills the rest as soon as one rank exits with a status.
    MPI_Barrier(MpiInterface::GetCommunicator());
    MpiInterface::Disable();
    MPI_Finalize();
}

bool
MpiSession::Fail()
{
    using namespace std::chrono_literals;
    if (Ranks::GetCount() == 1)
    {
        return true;
    }
    // The others may be waiting for this rank, on ns-3's communicator.
    MPI_Request barrier;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    const auto deadline = std::chrono::steady_clock::now() + 2s;
    int together = 0;
    while (!together && std::chrono::steady_clock::now() < deadline)
    {
        MPI_Test(&barrier, &together, MPI_STATUS_IGNORE);
        std::this_thread::yield();
    }
    g_failedAlone = !together;
    return g_failedAlone || Ranks::IsFirst();
}

#else

void
MpiSession::Start()
{
    if (IsWanted())
    {
        throw InputError("this ns-3 was built without MPI; configure it with --enable-mpi");
    }
}

bool
MpiSession::Fail()
{
    return true;
}

#endif

} // namespace ns3::rdma
