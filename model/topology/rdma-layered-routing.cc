// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-layered-routing.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

namespace ns3::rdma
{

namespace
{

using Vertex = Backbone::Vertex;
using Phase = TurnOrder::Phase;
using Phases = uint16_t; ///< A set, with a bit for each Phase.

constexpr uint32_t MAX_PHASES = 2 * MAX_LANES;

// One table serves all phases. Its entries list offers: a port, the arc's slope, and the phases in
// which it starts a best path. An offer is kept in the bytes of a Hop.

Hop
MakeOffer(PortId port, TurnOrder::Slope slope, Phases phases)
{
    const uint32_t bits = slope << MAX_PHASES | phases;
    return {port, static_cast<uint8_t>(bits >> 8), static_cast<uint8_t>(bits)};
}

bool
IsOffered(const Hop& offer, Phase phase)
{
    return (offer.lane << 8 | offer.state) >> phase & 1;
}

Hop
Accept(const Hop& offer, Phase phase)
{
    const Phase next = TurnOrder::Advance(phase, offer.lane >> (MAX_PHASES - 8));
    return {offer.port, static_cast<uint8_t>(next >> 1), static_cast<uint8_t>(next & 1)};
}

/// A breadth-first search back from a destination, over vertices and all their phases at once.
class OfferSearch
{
  public:
    OfferSearch(const Backbone& backbone, const TurnOrder& order, uint8_t lanes)
        : m_backbone(backbone),
          m_order(order),
          m_all((1U << 2 * lanes) - 1),
          m_gained(backbone.GetNVertices()),
          m_offers(backbone.GetNVertices()),
          m_distance(backbone.GetNVertices())
    {
        for (TurnOrder::Slope slope = 0; slope <= TurnOrder::CROSSING; ++slope)
        {
            m_before[slope].resize(m_all + 1);
            for (uint32_t after = 0; after <= m_all; ++after)
            {
                for (Phase phase = 0; phase < 2U * lanes; ++phase)
                {
                    m_before[slope][after] |= (after >> TurnOrder::Advance(phase, slope) & 1)
                                              << phase;
                }
            }
        }
    }

    void Run(Vertex target)
    {
        m_reached.assign(m_backbone.GetNVertices(), 0);
        m_reached[target] = m_all;
        for (std::vector<Hop>& offers : m_offers)
        {
            offers.clear();
        }
        m_level.assign(1, {target, m_all});
        for (uint32_t distance = 1; !m_level.empty(); ++distance)
        {
            for (const auto& [vertex, phases] : m_level)
            {
                if (vertex == target || m_backbone.Forwards(vertex))
                {
                    Extend(vertex, phases);
                }
            }
            CloseLevel(distance);
        }
    }

    /// @return the offers of @p vertex, by ascending port
    const std::vector<Hop>& SortOffers(Vertex vertex)
    {
        std::sort(m_offers[vertex].begin(), m_offers[vertex].end(), [](const Hop& a, const Hop& b) {
            return std::tie(a.port, a.lane, a.state) < std::tie(b.port, b.lane, b.state);
        });
        return m_offers[vertex];
    }

    /// @return the hops that a frame takes if it starts at @p vertex, which was reached
    uint32_t GetDistance(Vertex vertex) const
    {
        return m_distance[vertex];
    }

  private:
    void Extend(Vertex vertex, Phases phases)
    {
        for (const Backbone::Arc& arc : m_backbone.GetIn(vertex))
        {
            const TurnOrder::Slope slope = m_order.GetSlope(arc.peer, vertex);
            const Phases gained = m_before[slope][phases] & ~m_reached[arc.peer];
            if (gained == 0)
            {
                continue;
            }
            if (m_gained[arc.peer] == 0)
            {
                m_touched.push_back(arc.peer);
            }
            m_gained[arc.peer] |= gained;
            m_offers[arc.peer].push_back(MakeOffer(arc.port, slope, gained));
        }
    }

    void CloseLevel(uint32_t distance)
    {
        m_level.clear();
        for (Vertex vertex : m_touched)
        {
            if (m_gained[vertex] & 1)
            {
                m_distance[vertex] = distance;
            }
            m_reached[vertex] |= m_gained[vertex];
            m_level.emplace_back(vertex, std::exchange(m_gained[vertex], 0));
        }
        m_touched.clear();
    }

    const Backbone& m_backbone;
    const TurnOrder& m_order;
    Phases m_all;
    /// By slope and set of phases, the phases from which an arc leads into that set.
    std::array<std::vector<Phases>, TurnOrder::CROSSING + 1> m_before;
    std::vector<Phases> m_reached;
    std::vector<Phases> m_gained;
    std::vector<std::vector<Hop>> m_offers;
    std::vector<uint32_t> m_distance;
    std::vector<std::pair<Vertex, Phases>> m_level;
    std::vector<Vertex> m_touched;
};

} // namespace

LayeredRouting::LayeredRouting(const Topology& topology, uint8_t maxLanes)
    : m_topology(topology),
      m_order(Backbone(topology)),
      m_lanes(TurnOrder::GetLeastLanes(topology))
{
    if (maxLanes < m_lanes || maxLanes > MAX_LANES)
    {
        throw InputError("layered routing on this topology takes from " + std::to_string(m_lanes) +
                         " to " + std::to_string(MAX_LANES) + " lanes, not " +
                         std::to_string(maxLanes));
    }
    const Backbone backbone(topology);
    backbone.CheckTableSize();
    if (maxLanes > m_lanes)
    {
        m_lanes = std::clamp<uint32_t>(m_order.CountLanesForAllPaths(backbone), m_lanes, maxLanes);
    }
    m_stubs = StubHops(topology, backbone);
    m_minimal = FillTable(backbone);
}

LayeredRouting::LayeredRouting(const Topology& topology, const std::vector<bool>& linkUp)
    : m_topology(topology),
      m_order(Backbone(topology)),
      m_lanes(TurnOrder::GetLeastLanes(topology))
{
    Reroute(linkUp);
}

Hops
LayeredRouting::GetHops(const RouteQuery& query, std::vector<Hop>& scratch) const
{
    return m_stubs.Route(query, [&](Vertex at, Vertex to) {
        const Hops offers = m_offers.Get(m_table[at * m_anchors + to]);
        scratch.clear();
        // Only a frame that set out before a Reroute can need a phase lower than its own.
        Phase phase = std::min(2U * query.lane + (query.state & 1), 2U * m_lanes - 1);
        do
        {
            for (const Hop& offer : offers)
            {
                if (IsOffered(offer, phase))
                {
                    scratch.push_back(Accept(offer, phase));
                }
            }
        } while (scratch.empty() && phase-- > 0);
        return Hops::Of(scratch);
    });
}

bool
LayeredRouting::Reaches(NodeId node, NodeId destination) const
{
    const auto getOffers = [this](Vertex at, Vertex to) {
        return m_offers.Get(m_table[at * m_anchors + to]);
    };
    return node == destination ||
           m_stubs.Route({node, node, destination, 0, 0, 0}, getOffers).count != 0;
}

void
LayeredRouting::Reroute(const std::vector<bool>& linkUp)
{
    const Backbone backbone(m_topology, linkUp);
    backbone.CheckTableSize();
    if (m_minimal && std::find(linkUp.begin(), linkUp.end(), false) == linkUp.end())
    {
        // An order made for a damaged graph would go on forbidding shortest paths after the repair.
        m_order = TurnOrder(backbone);
    }
    else
    {
        m_order.Update(backbone);
    }
    m_stubs = StubHops(m_topology, backbone, linkUp);
    FillTable(backbone);
}

bool
LayeredRouting::FillTable(const Backbone& backbone)
{
    m_anchors = backbone.GetNAnchors();
    m_table.assign(backbone.GetNVertices() * m_anchors, HopPool::NONE);
    m_offers = {};
    bool minimal = true;
    OfferSearch search(backbone, m_order, m_lanes);
    BreadthFirstSearch shortest;
    for (Vertex to = 0; to < m_anchors; ++to)
    {
        search.Run(to);
        backbone.SearchTo(to, shortest);
        for (size_t i = 1; i < shortest.order.size(); ++i)
        {
            const Vertex at = shortest.order[i];
            m_table[at * m_anchors + to] = m_offers.Intern(search.SortOffers(at));
            minimal = minimal && search.GetDistance(at) == shortest.distance[at];
        }
    }
    return minimal;
}

uint8_t
LayeredRouting::GetNLanes() const
{
    return m_lanes;
}

RoutingTraits
LayeredRouting::GetTraits() const
{
    return {m_minimal, /* deadlockFree */ true, /* byAnchor */ true};
}

} // namespace ns3::rdma
