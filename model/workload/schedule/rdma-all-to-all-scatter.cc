// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-all-to-all-scatter.h"

#include "rdma-edge-colouring.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

/**
 * Deals router 0's transfers into steps, knowing each only by its offset: the router it goes to.
 *
 * When every router sends to the same offset, each link of that offset's dimensions is used once.
 * So an offset and its complement, a pair, cost two ports and one link of every edge, and an
 * offset alone, a single, costs one port and no more links than that.
 */
class OffsetPacking
{
  public:
    /// Step 0 holds the m transfers that processors would make to themselves.
    explicit OffsetPacking(const FatCube& cube)
        : m_farthest(cube.GetNRouters() - 1)
    {
        const uint64_t m = cube.GetProcessorsPerRouter();
        const uint64_t ports = m * cube.GetPorts();
        for (uint32_t slot = 0; slot < m; ++slot)
        {
            Add(0);
        }
        for (uint32_t offset = cube.GetNRouters() / 2; offset-- > 0;)
        {
            m_pairs.insert(m_pairs.end(), offset == 0 ? m * m - m : m * m, offset);
        }
        const bool isCube = m_farthest > 0;
        m_singles.assign(isCube ? m : m * m - m, m_farthest);
        while (!m_pairs.empty() || !m_singles.empty())
        {
            FillStep(ports, isCube ? cube.GetLinksPerEdge() : ports);
        }
    }

    const std::vector<uint32_t>& GetOffsets() const
    {
        return m_offsets;
    }

    /// @return the step of each offset, ascending
    const std::vector<uint32_t>& GetSteps() const
    {
        return m_steps;
    }

  private:
    void Add(uint32_t offset)
    {
        m_offsets.push_back(offset);
        m_steps.push_back(m_step);
    }

    void FillStep(uint64_t ports, uint64_t links)
    {
        ++m_step;
        while (ports > 0 && links > 0 && !(m_pairs.empty() && m_singles.empty()))
        {
            // A single where links are to spare for the ports that remain, so that both run out
            // together. For a last odd port, a pair is split.
            const bool single = m_pairs.empty() || (!m_singles.empty() && ports < 2 * links);
            std::vector<uint32_t>& source = single ? m_singles : m_pairs;
            const uint32_t offset = source.back();
            source.pop_back();
            Add(offset);
            --ports;
            --links;
            if (!single && ports == 0)
            {
                m_singles.push_back(offset ^ m_farthest);
            }
            else if (!single)
            {
                Add(offset ^ m_farthest);
                --ports;
            }
        }
    }

    uint32_t m_farthest;
    uint32_t m_step{0};
    std::vector<uint32_t> m_pairs; ///< Each by its lower offset.
    std::vector<uint32_t> m_singles;
    std::vector<uint32_t> m_offsets;
    std::vector<uint32_t> m_steps;
};

} // namespace

CollectiveSchedule
PlanAllToAllScatter(const FatCube& cube)
{
    const uint32_t m = cube.GetProcessorsPerRouter();
    const OffsetPacking packing(cube);
    const std::vector<uint32_t>& offsets = packing.GetOffsets();
    const std::vector<uint32_t>& steps = packing.GetSteps();

    // Each sender gets m transfers of every offset, and then each receiver one of those m.
    const std::vector<uint32_t> senders = ColourEdgesEvenly(offsets, steps, m);
    std::vector<uint32_t> groups(offsets.size());
    for (size_t i = 0; i < offsets.size(); ++i)
    {
        groups[i] = offsets[i] * m + senders[i];
    }
    const std::vector<uint32_t> colours = ColourEdgesEvenly(groups, steps, m);

    // Name the receivers so that step 0, which is left out, is from each processor to itself.
    std::vector<uint32_t> receivers(m);
    for (uint32_t i = 0; i < m; ++i)
    {
        receivers[colours[i]] = senders[i];
    }
    CollectiveSchedule schedule(cube.GetNRouters(), m);
    for (size_t i = m; i < offsets.size(); ++i)
    {
        if (steps[i] != steps[i - 1])
        {
            schedule.AddStep();
        }
        const uint32_t to = cube.GetProcessor(offsets[i], receivers[colours[i]]);
        schedule.AddTransfer(
            {senders[i], to, senders[i], to, GetDimensionOrderPath(0, offsets[i])});
    }
    return schedule;
}

} // namespace ns3::rdma
