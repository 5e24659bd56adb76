// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-settings-list.h"

#include "ns3/rdma-attribute-defaults.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-switch.h"

namespace ns3::rdma
{

void
ListFabricSettings(Fabric& fabric, std::map<std::string, std::string>& settings)
{
    ListAttributes(fabric, settings);
    // All nodes of a kind have the same attributes, and what follows from them goes by rate.
    std::set<std::string> seen;
    std::set<BitsPerSecond> rates;
    const Topology& topology = fabric.GetTopology();
    const auto list = [&](const Object& object) {
        if (seen.insert(object.GetInstanceTypeId().GetName()).second)
        {
            ListAttributes(object, settings);
        }
    };
    for (const auto& station : fabric.GetStations())
    {
        if (const Nic* nic = station->GetNic())
        {
            list(*nic);
            list(*nic->GetAlgorithm());
        }
        const Switch* forwarder = station->GetSwitch();
        const std::vector<Adjacency>& ports = topology.GetPorts(station->GetId());
        for (PortId id = 0; forwarder && id < ports.size(); ++id)
        {
            if (const BitsPerSecond rate = topology.GetLink(station->GetId(), id).rate;
                rates.insert(rate).second)
            {
                list(*forwarder);
                list(*fabric.GetDevice(station->GetId(), id));
                const EcnThresholds ecn = station->Share([&] { return station->GetPort(id).ecn; });
                settings.emplace("ecn at " + FormatRate(rate),
                                 "kmin=" + FormatNumber(ecn.kmin) + ",kmax=" +
                                     FormatNumber(ecn.kmax) + ",pmax=" + FormatNumber(ecn.pmax));
            }
        }
    }
}

} // namespace ns3::rdma
