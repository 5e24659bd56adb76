// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-agenda.h"
#include "ns3/rdma-time-heap.h"

namespace ns3::rdma
{

namespace
{

TEST(Agenda, AgreesWithAPlainArrayOverNearAndFarTimes)
{
    for (uint32_t seed = 0; seed < 40; ++seed)
    {
        Dice dice(seed);
        std::vector<Picoseconds> times(dice.Between(1, 40), NEVER);
        Agenda agenda;
        agenda.Reset(times.size());
        for (int step = 0; step < 300; ++step)
        {
            const uint32_t slot = dice.Between(0, times.size() - 1);
            times[slot] = dice.OneOf<Picoseconds>({NEVER,
                                                   0,
                                                   5,
                                                   2 * SECOND,
                                                   2 * SECOND + 1,
                                                   static_cast<Picoseconds>(dice.Scale(1, 1e18))});
            agenda.Set(slot, times[slot]);

            const auto earliest = std::min_element(times.begin(), times.end());
            ASSERT_EQ(agenda.GetEarliest(), *earliest);
            ASSERT_TRUE(*earliest == NEVER || agenda.GetEarliestSlot() == earliest - times.begin());
            const Picoseconds limit = dice.Scale(1, 1e18);
            std::vector<uint32_t> expected;
            for (uint32_t i = 0; i < times.size(); ++i)
            {
                if (times[i] <= limit)
                {
                    expected.push_back(i);
                }
            }
            std::vector<uint32_t> due;
            agenda.FindDue(limit, due);
            ASSERT_EQ(due, expected);
        }
    }
}

TEST(TimeHeap, AgreesWithAMultimap)
{
    Dice dice(1);
    std::vector<TimeHeapEntry> entries(30);
    TimeHeap<TimeHeapEntry> heap;
    std::multimap<Picoseconds, TimeHeapEntry*> expected;
    for (int step = 0; step < 5000; ++step)
    {
        TimeHeapEntry* entry = &entries[dice.Between(0, entries.size() - 1)];
        const auto old = std::find_if(expected.begin(), expected.end(), [&](const auto& item) {
            return item.second == entry;
        });
        ASSERT_EQ(entry->IsQueued(), old != expected.end());
        if (old != expected.end())
        {
            expected.erase(old);
        }
        if (dice.Between(0, 1))
        {
            heap.Set(entry, expected.emplace(dice.Between(0, 9), entry)->first);
        }
        else
        {
            heap.Erase(entry);
        }
        ASSERT_EQ(heap.GetEarliest(), expected.empty() ? NEVER : expected.begin()->first);
        ASSERT_TRUE(expected.empty() || heap.GetFirst() == expected.begin()->second);
    }
}

} // namespace

} // namespace ns3::rdma
