// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-fixture.h"

#include "ns3/rdma-agenda.h"
#include "ns3/rdma-time-heap.h"

#include <deque>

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

/// @param draw gives the time of a step
void
CompareWithAMultimap(size_t count, const std::function<Picoseconds(Dice&, int)>& draw)
{
    Dice dice(1);
    std::vector<TimeHeapEntry> entries(count);
    TimeHeap<TimeHeapEntry> heap;
    std::multimap<Picoseconds, TimeHeapEntry*> expected;
    for (int step = 0; step < 5000; ++step)
    {
        TimeHeapEntry* entry = !expected.empty() && dice.Between(0, 2) == 0
                                   ? heap.GetFirst()
                                   : &entries[dice.Between(0, entries.size() - 1)];
        const auto old = std::find_if(expected.begin(), expected.end(), [&](const auto& item) {
            return item.second == entry;
        });
        ASSERT_EQ(entry->IsQueued(), old != expected.end());
        if (old != expected.end())
        {
            ASSERT_EQ(heap.GetTime(entry), old->first);
            expected.erase(old);
        }
        // It fills and empties by turns.
        if (dice.Between(0, 9) < (step / 500 % 2 ? 1 : 9))
        {
            heap.Set(entry, expected.emplace(draw(dice, step), entry)->first);
        }
        else
        {
            heap.Erase(entry);
        }
        ASSERT_EQ(heap.GetEarliest(), expected.empty() ? NEVER : expected.begin()->first);
        ASSERT_TRUE(expected.empty() || heap.GetFirst() == expected.begin()->second);
    }
}

TEST(TimeHeap, AgreesWithAMultimap)
{
    for (const size_t count : {5, 30, 100})
    {
        CompareWithAMultimap(count, [](Dice& dice, int) { return dice.Between(0, 9); });
        CompareWithAMultimap(count,
                             [](Dice& dice, int step) { return step / 3 + dice.Between(0, 1); });
    }
}

template <typename Queue>
void
CompareWithADeque()
{
    Dice dice(1);
    Queue fifo;
    std::deque<std::string> expected;
    for (int step = 0; step < 2000; ++step)
    {
        const auto choice = dice.Between(0, 8);
        if (expected.empty() || choice < 5)
        {
            fifo.Push(expected.emplace_back(std::to_string(step)));
        }
        else if (choice < 8)
        {
            ASSERT_EQ(fifo.Pop(), expected.front());
            expected.pop_front();
        }
        else
        {
            ASSERT_EQ(fifo.PopBack(), expected.back());
            expected.pop_back();
        }
        ASSERT_EQ(fifo.size(), expected.size());
    }
    const Queue copy = fifo;
    fifo.clear();
    for (size_t index = 0; index < expected.size(); ++index)
    {
        ASSERT_EQ(copy[index], expected[index]);
    }
}

TEST(Fifo, AgreesWithADeque)
{
    CompareWithADeque<Fifo<std::string>>();
    CompareWithADeque<Fifo<std::string, 1>>();
}

} // namespace

} // namespace ns3::rdma
