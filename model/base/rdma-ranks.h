// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_RANKS_H
#define RDMA_RANKS_H

#include "rdma-parcel.h"

#include <algorithm>
#include <cstdint>
#include <string>

namespace ns3::rdma
{

/**
 * The processes of a run on ns-3's MpiInterface. Without that there is one, and all this is
 * trivial.
 *
 * Each method that moves data waits for the others, so all ranks must call them in the same order.
 */
class Ranks
{
  public:
    static uint32_t GetCount();
    static uint32_t GetOwn();

    /// @return whether this is the rank that writes the results
    static bool IsFirst()
    {
        return GetOwn() == 0;
    }

    /// @throw InputError that names @p feature, if there are several ranks
    static void Refuse(const std::string& feature);

    /// Send rank r `out[r]`, and put what it sends in `in[r]`. This rank's own are left alone.
    static void Exchange(const std::vector<Parcel>& out, std::vector<Parcel>& in);

    /// @return @p value as rank @p owner gives it
    template <typename T>
    static T Share(uint32_t owner, T value)
    {
        static_assert(std::is_trivially_copyable_v<T>);
        Broadcast(owner, &value, sizeof(value));
        return value;
    }

    /// @return the @p values of all ranks, rank by rank
    template <typename T>
    static std::vector<T> Gather(std::vector<T> values)
    {
        return GatherAt(GetCount(), std::move(values));
    }

    /// @return on the first rank, the @p rows of all in the order of their `node`; elsewhere, none
    template <typename T>
    static std::vector<T> Merge(std::vector<T> rows)
    {
        if (GetCount() == 1)
        {
            return rows;
        }
        rows = GatherAt(1, std::move(rows));
        std::stable_sort(rows.begin(), rows.end(), [](const T& a, const T& b) {
            return a.node < b.node;
        });
        return rows;
    }

    /// @return whether @p value is true on any rank
    static bool Any(bool value)
    {
        return !Gather(std::vector<char>(value)).empty();
    }

    /// Wait until all ranks are here.
    static void Wait()
    {
        Any(false);
    }

  private:
    static void Broadcast(uint32_t owner, void* bytes, size_t size);

    /// Gather at the first @p receivers ranks only.
    template <typename T>
    static std::vector<T> GatherAt(uint32_t receivers, std::vector<T> values)
    {
        if (GetCount() == 1)
        {
            return values;
        }
        std::vector<Parcel> out(GetCount());
        std::vector<Parcel> in(GetCount());
        for (uint32_t rank = 0; rank < receivers; ++rank)
        {
            (rank == GetOwn() ? in : out)[rank].PutAll(values);
        }
        Exchange(out, in);
        values.clear();
        for (Parcel& parcel : in)
        {
            if (!parcel.IsEmpty())
            {
                parcel.TakeAll(values);
            }
        }
        return values;
    }
};

} // namespace ns3::rdma

#endif // RDMA_RANKS_H
