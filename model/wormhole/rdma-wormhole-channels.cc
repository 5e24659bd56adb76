// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-channels.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>

namespace ns3::rdma
{

namespace
{

/// They take 20 bytes each.
constexpr uint64_t MAX_LANE_IDS = 1 << 26;

/// @return the bits that hold the numbers 0 to @p highest
uint32_t
CountBits(uint32_t highest)
{
    return highest == 0 ? 0 : 32 - __builtin_clz(highest);
}

} // namespace

WormholeChannels::WormholeChannels(uint32_t channels, const WormholeConfig& config)
    : m_config(config),
      m_depth(config.GetBufferDepth()),
      m_laneBits(CountBits(config.lanes - 1)),
      m_departures(size_t{1} << CountBits(std::max(config.hopDelay, config.creditDelay)))
{
    if (uint64_t{channels} << m_laneBits > MAX_LANE_IDS)
    {
        throw InputError("a wormhole network may have at most " + std::to_string(MAX_LANE_IDS) +
                         " virtual channels in all; use a smaller cube or fewer of them");
    }
    m_lanes.resize(size_t{channels} << m_laneBits);
    m_channels.assign(channels, {0, static_cast<uint16_t>((1U << config.lanes) - 1), 0});
    m_readyChannels.resize((channels + 63) / 64);
}

void
WormholeChannels::Extend(LaneId from, LaneId to, uint32_t flits, bool last)
{
    Lane& lane = m_lanes[to];
    lane.previous = from;
    lane.next = last ? SINK : HEAD_EXPECTED;
    lane.waiting = from == SOURCE ? flits : m_lanes[from].count;
    lane.credits = m_depth;
    lane.unsent = flits;
    lane.count = last ? flits : 0;
    if (from != SOURCE)
    {
        m_lanes[from].next = to;
    }
    m_channels[GetChannel(to)].free &= ~(1U << GetIndex(to));
    ++m_heldLanes;
    MarkReady(to, true);
}

const WormholeChannels::Departures&
WormholeChannels::Transmit()
{
    Departures& departures = GetDepartures(0);
    for (uint32_t word = 0; word < m_readyChannels.size(); ++word)
    {
        uint64_t stillReady = 0;
        for (uint64_t left = m_readyChannels[word]; left != 0; left &= left - 1)
        {
            const uint32_t bit = __builtin_ctzll(left);
            Channel& channel = m_channels[word * 64 + bit];
            const uint32_t ready = channel.ready;
            const uint32_t index = __builtin_ctz((ready & channel.afterLast) | ready << 16) & 15;
            const LaneId id = GetLane(word * 64 + bit, index);
            Lane& lane = m_lanes[id];
            --lane.unsent;
            --lane.waiting;
            --lane.credits;
            const uint32_t stalls = std::min(lane.waiting, lane.credits) == 0;
            channel.ready = ready ^ (stalls << index);
            channel.afterLast = ~1U << index;
            stillReady |= uint64_t{channel.ready != 0} << bit;
            if (lane.previous == SOURCE)
            {
                departures.injected.push_back(id);
            }
            else
            {
                departures.forwarded.push_back(id);
                departures.credits.push_back(lane.previous);
            }
        }
        m_readyChannels[word] = stillReady;
    }
    return departures;
}

inline void
WormholeChannels::MarkReady(LaneId lane, bool ready)
{
    // Without a branch, which would be mispredicted as often as not.
    const uint32_t channel = GetChannel(lane);
    m_channels[channel].ready |= uint32_t{ready} << GetIndex(lane);
    m_readyChannels[channel / 64] |= uint64_t{ready} << channel % 64;
}

inline void
WormholeChannels::ReceiveFlit(LaneId id)
{
    Lane& lane = m_lanes[id];
    if (lane.next < HEAD_WAITING)
    {
        Lane& next = m_lanes[lane.next];
        ++next.waiting;
        MarkReady(lane.next, next.credits > 0);
    }
    else if (lane.next == SINK)
    {
        GetDepartures(0).credits.push_back(id);
        if (--lane.count == 0)
        {
            m_events.tails.push_back(id);
        }
    }
    else if (++lane.count == 1)
    {
        lane.next = HEAD_WAITING;
        m_events.heads.push_back(id);
    }
}

inline void
WormholeChannels::ReceiveCredit(LaneId id)
{
    Lane& lane = m_lanes[id];
    ++lane.credits;
    MarkReady(id, lane.waiting > 0);
    if (lane.unsent == 0 && lane.credits == m_depth)
    {
        m_channels[GetChannel(id)].free |= 1U << GetIndex(id);
        --m_heldLanes;
        m_events.freed.push_back(id);
    }
}

const WormholeChannels::Events&
WormholeChannels::BeginNextCycle()
{
    ++m_cycle;
    m_events.heads.clear();
    m_events.tails.clear();
    m_events.freed.clear();

    for (auto* flits : {&GetDepartures(m_config.hopDelay).forwarded, &GetDepartures(1).injected})
    {
        for (LaneId id : *flits)
        {
            ReceiveFlit(id);
        }
        flits->clear();
    }

    std::vector<LaneId>& credits = GetDepartures(m_config.creditDelay).credits;
    for (LaneId id : credits)
    {
        ReceiveCredit(id);
    }
    credits.clear();
    return m_events;
}

} // namespace ns3::rdma
