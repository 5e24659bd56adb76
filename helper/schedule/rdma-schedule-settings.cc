// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-settings.h"

#include "ns3/rdma-cube.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

ScheduleNetwork
GetScheduleNetwork(const Topology& topology)
{
    if (const auto* cube = topology.GetShape<FatCube>())
    {
        return ScheduleNetwork(*cube);
    }
    if (const auto* graph = topology.GetShape<BinomialGraph>())
    {
        return ScheduleNetwork(*graph);
    }
    const auto* cube = topology.GetShape<Cube>();
    if (cube && cube->GetRadices() == Cube::EqualRadices(2, cube->GetNDimensions()))
    {
        return ScheduleNetwork(FatCube(cube->GetNDimensions(), 1, 1));
    }
    throw InputError("step schedules need a fatcube, hypercube or bmg topology");
}

ScheduleNetwork
WithPortModel(const ScheduleNetwork& network, const std::string& ports)
{
    return network.WithPorts(
        ports == "all" ? network.GetAllPortCount()
                       : ParseScheduleSetting("ports (a number, or all)", ports, 1, MAX_LINKS));
}

ScheduleProblem
MakeScheduleProblem(const ScheduleSettings& settings)
{
    if (!settings.topology)
    {
        throw InputError("no topology is given: add one such as --topology=fatcube:d=2,m=2,f=1");
    }
    const CollectivePattern pattern = ParseCollectivePattern(settings.collective.value_or("oab"));
    const uint32_t root = ParseScheduleSetting("root", settings.root.value_or("0"), 0, MAX_NODES);
    const ScheduleNetwork network = GetScheduleNetwork(MakeTopology(*settings.topology));
    return {settings.ports ? WithPortModel(network, *settings.ports) : network, pattern, root};
}

uint32_t
ParseScheduleSetting(const std::string& name, const std::string& text, uint32_t min, uint32_t max)
{
    return AtPlace(name, [&] { return ParseInteger(text, min, max); });
}

} // namespace ns3::rdma
