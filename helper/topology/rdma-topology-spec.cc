// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-spec.h"

#include "ns3/rdma-limits.h"
#include "ns3/rdma-quantity.h"

namespace ns3::rdma
{

SpecRegistry<Topology>&
TopologyKinds()
{
    static SpecRegistry<Topology> kinds("topology");
    return kinds;
}

Topology
MakeTopology(const std::string& spec)
{
    return TopologyKinds().Make(Spec(spec));
}

std::vector<std::string>
GetTopologyInputFiles(const std::string& spec)
{
    return TopologyKinds().GetInputFiles(Spec(spec));
}

std::vector<SpecKey>
WithLinkKeys(std::vector<SpecKey> keys)
{
    const LinkProperties defaults;
    keys.push_back({"rate", "of each link (" + FormatRate(defaults.rate) + ")"});
    keys.push_back({"delay", "of each link, one way (" + FormatTime(defaults.delay) + ")"});
    keys.push_back({"loss", "the probability that a link loses a frame (0)"});
    return keys;
}

BitsPerSecond
ReadLinkRate(const Spec& spec, const std::string& key, BitsPerSecond fallback)
{
    const BitsPerSecond rate = spec.GetRate(key, fallback);
    if (rate < MIN_LINK_RATE || rate > MAX_LINK_RATE)
    {
        spec.Refuse(key + " must be from " + FormatRate(MIN_LINK_RATE) + " to " +
                    FormatRate(MAX_LINK_RATE) + ", not " + FormatRate(rate));
    }
    return rate;
}

LinkProperties
ReadLinkKeys(const Spec& spec)
{
    LinkProperties link;
    link.rate = ReadLinkRate(spec, "rate", link.rate);
    link.delay = spec.GetTime("delay", link.delay);
    if (link.delay > MAX_LINK_DELAY)
    {
        spec.Refuse("delay must be at most " + FormatTime(MAX_LINK_DELAY));
    }
    link.loss = spec.GetNumber("loss", 0, 1, link.loss);
    return link;
}

} // namespace ns3::rdma
