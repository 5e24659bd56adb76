// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hosted-switches.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <sstream>

namespace ns3::rdma
{

namespace
{

void
CheckCount(double count, uint32_t limit, const char* what)
{
    if (count > limit)
    {
        std::ostringstream text;
        text.precision(12);
        text << "the topology would have " << count << " " << what << ", and at most " << limit
             << " are supported";
        throw InputError(text.str());
    }
}

} // namespace

Topology
MakeHostedSwitches(const TopologyPlan& plan, const LinkProperties& link)
{
    const double hosts = plan.hostedSwitches * plan.hostsPerSwitch;
    const double nodes = hosts + plan.hostedSwitches + plan.otherSwitches;
    CheckCount(nodes, MAX_NODES, "nodes");
    CheckCount(hosts * plan.linksPerHost + plan.switchLinks, MAX_LINKS, "links");

    Topology topology;
    while (topology.GetNNodes() < hosts)
    {
        topology.AddHost();
    }
    const NodeId firstSwitch = topology.GetNNodes();
    while (topology.GetNNodes() < nodes)
    {
        topology.AddSwitch();
    }
    const auto hostsPerSwitch = static_cast<uint32_t>(plan.hostsPerSwitch);
    for (NodeId host = 0; host < firstSwitch; ++host)
    {
        for (uint32_t port = 0; port < plan.linksPerHost; ++port)
        {
            topology.AddLink(host, firstSwitch + host / hostsPerSwitch, link);
        }
    }
    return topology;
}

} // namespace ns3::rdma
