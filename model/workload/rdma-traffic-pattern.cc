// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-traffic-pattern.h"

#include "ns3/random-variable-stream.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <map>
#include <sstream>

namespace ns3::rdma
{

namespace
{

/// What a partner is computed from.
struct Numbering
{
    const std::vector<uint32_t>& radices;
    uint32_t nodes;
    uint32_t hotspot;
};

uint32_t
CountBits(const Numbering& numbering)
{
    if ((numbering.nodes & (numbering.nodes - 1)) != 0)
    {
        throw InputError("bit-reverse and shuffle traffic need a power of two of nodes, not " +
                         std::to_string(numbering.nodes));
    }
    return __builtin_ctz(numbering.nodes);
}

uint32_t
Transpose(uint32_t node, const Numbering& numbering)
{
    uint32_t columns = 1;
    for (size_t digit = 0; digit < numbering.radices.size() / 2; ++digit)
    {
        columns *= numbering.radices[digit];
    }
    return node / columns + node % columns * (numbering.nodes / columns);
}

uint32_t
ReverseBits(uint32_t node, const Numbering& numbering)
{
    uint32_t reversed = 0;
    for (uint32_t left = CountBits(numbering); left > 0; --left, node >>= 1)
    {
        reversed = reversed << 1 | (node & 1);
    }
    return reversed;
}

uint32_t
Shuffle(uint32_t node, const Numbering& numbering)
{
    return (node << 1 | node >> (CountBits(numbering) - 1)) & (numbering.nodes - 1);
}

uint32_t
AddToDigits(uint32_t node, const Numbering& numbering, uint32_t (*offset)(uint32_t radix))
{
    uint32_t partner = 0;
    uint32_t stride = 1;
    for (uint32_t radix : numbering.radices)
    {
        partner += (node / stride + offset(radix)) % radix * stride;
        stride *= radix;
    }
    return partner;
}

using PartnerFunction = uint32_t (*)(uint32_t node, const Numbering& numbering);

const std::map<std::string, PartnerFunction>&
GetPartnerFunctions()
{
    static const std::map<std::string, PartnerFunction> functions{
        {"uniform", [](uint32_t node, const Numbering&) { return node; }},
        {"transpose", Transpose},
        {"bit-reverse", ReverseBits},
        {"bit-complement", [](uint32_t node, const Numbering& n) { return n.nodes - 1 - node; }},
        {"shuffle", Shuffle},
        {"tornado",
         [](uint32_t node, const Numbering& n) {
             return AddToDigits(node, n, [](uint32_t radix) { return (radix - 1) / 2; });
         }},
        {"neighbour",
         [](uint32_t node, const Numbering& n) {
             return AddToDigits(node, n, [](uint32_t) { return 1U; });
         }},
        {"hotspot", [](uint32_t, const Numbering& n) { return n.hotspot; }},
    };
    return functions;
}

PartnerFunction
FindPartnerFunction(const std::string& name)
{
    const auto found = GetPartnerFunctions().find(name);
    if (found == GetPartnerFunctions().end())
    {
        throw InputError("there is no traffic pattern '" + name + "'; use one of " +
                         boost::join(TrafficPattern::GetNames(), ", "));
    }
    return found->second;
}

uint32_t
CountNodes(const std::vector<uint32_t>& radices)
{
    uint64_t nodes = 1;
    for (uint32_t radix : radices)
    {
        nodes = std::min<uint64_t>(nodes * radix, MAX_NODES + 1);
    }
    if (nodes < 2 || nodes > MAX_NODES)
    {
        throw InputError("a traffic pattern needs 2 to " + std::to_string(MAX_NODES) + " nodes");
    }
    return nodes;
}

} // namespace

TrafficPattern::TrafficPattern(const std::string& name,
                               const std::vector<uint32_t>& radices,
                               double share,
                               uint32_t hotspot)
    : m_partners(CountNodes(radices)),
      m_share(name == "uniform" ? 0 : share)
{
    const PartnerFunction partnerOf = FindPartnerFunction(name);
    if (!(share >= 0 && share <= 1))
    {
        std::ostringstream message;
        message << "the share of " << name << " traffic must be from 0 to 1, not " << share;
        throw InputError(message.str());
    }
    if (hotspot >= GetNNodes())
    {
        throw InputError("the hotspot must be one of the nodes 0 to " +
                         std::to_string(GetNNodes() - 1) + ", not " + std::to_string(hotspot));
    }
    bool anyPartner = false;
    for (uint32_t node = 0; node < GetNNodes(); ++node)
    {
        m_partners[node] = partnerOf(node, {radices, GetNNodes(), hotspot});
        anyPartner |= m_partners[node] != node;
    }
    if (m_share > 0 && !anyPartner)
    {
        throw InputError(name + " traffic maps each of these nodes to itself; it needs " +
                         (name == "transpose" ? "two dimensions or more" : "a larger radix"));
    }
}

std::vector<std::string>
TrafficPattern::GetNames()
{
    std::vector<std::string> names;
    for (const auto& entry : GetPartnerFunctions())
    {
        names.push_back(entry.first);
    }
    return names;
}

std::optional<uint32_t>
TrafficPattern::Draw(uint32_t source, UniformRandomVariable& random) const
{
    if (m_share == 1 || (m_share > 0 && random.GetValue(0, 1) < m_share))
    {
        return m_partners[source] == source ? std::nullopt : std::optional(m_partners[source]);
    }
    const uint32_t other = random.GetInteger(0, GetNNodes() - 2);
    return other < source ? other : other + 1;
}

double
TrafficPattern::GetProbability(uint32_t source, uint32_t destination) const
{
    if (source == destination)
    {
        return 0;
    }
    return (1 - m_share) / (GetNNodes() - 1) + (m_partners[source] == destination ? m_share : 0);
}

double
TrafficPattern::GetSendingProbability(uint32_t source) const
{
    return m_partners[source] == source ? 1 - m_share : 1;
}

} // namespace ns3::rdma
