// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fabric-helper.h"

#include "ns3/boolean.h"
#include "ns3/rdma-channel.h"
#include "ns3/rdma-congestion-ops.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-partition.h"
#include "ns3/rdma-routing-spec.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-topology-spec.h"
#include "ns3/rdma-user-text.h"
#include "ns3/string.h"

#include <boost/algorithm/string/erase.hpp>
#include <cstring>

namespace ns3::rdma
{

namespace
{

/// Routings that are "auto" with another way to pick among its equal hops.
const std::map<std::string, std::string> PATH_SELECTIONS{{"spray", "Spray"},
                                                         {"flowlet", "Flowlet"},
                                                         {"least-loaded", "LeastLoaded"}};

/// @return the algorithms by name: ns3::rdma::DcqcnPaper is dcqcn-paper
std::map<std::string, TypeId>
FindAlgorithms()
{
    std::map<std::string, TypeId> algorithms;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        const TypeId type = TypeId::GetRegistered(i);
        if (type.IsChildOf(CongestionOps::GetTypeId()) && type.HasConstructor())
        {
            std::string name;
            for (const char letter : type.GetName().substr(type.GetName().rfind(':') + 1))
            {
                name += std::isupper(letter) && !name.empty() ? std::string{'-', letter}
                                                              : std::string{letter};
            }
            algorithms[FoldCase(name)] = type;
        }
    }
    return algorithms;
}

std::string
Normalize(const std::string& name)
{
    return FoldCase(boost::erase_all_copy(boost::erase_all_copy(name, "-"), "_"));
}

/// Config::SetDefault accepts these, and they would have no effect.
void
RefuseChannelDefaults()
{
    const TypeId type = FabricChannel::GetTypeId();
    for (size_t i = 0; i < type.GetAttributeN(); ++i)
    {
        if (type.GetAttribute(i).initialValue != type.GetAttribute(i).originalInitialValue)
        {
            throw InputError(type.GetAttributeFullName(i) +
                             " has no default: give the topology a rate, delay or loss");
        }
    }
}

Ptr<PcapFileWrapper>
OpenCapture(const std::string& path)
{
    const auto file =
        CreateObjectWithAttributes<PcapFileWrapper>("NanosecMode", BooleanValue(true));
    file->Open(path, std::ios::out);
    if (file->Fail())
    {
        throw InputError(path + ": cannot write the capture: " + std::strerror(errno));
    }
    file->Init(PcapHelper::DLT_EN10MB);
    return file;
}

/// @return nodes whose system ids divide @p topology among the MPI ranks
NodeContainer
CreateNodes(const Topology& topology)
{
    const std::vector<std::vector<NodeId>> groups = FindGroups(topology);
    const std::vector<uint32_t> rankOfGroup = DivideGroups(topology, groups, Ranks::GetCount());
    std::vector<uint32_t> ranks(topology.GetNNodes());
    for (size_t group = 0; group < groups.size(); ++group)
    {
        for (const NodeId node : groups[group])
        {
            ranks[node] = rankOfGroup[group];
        }
    }
    NodeContainer nodes;
    for (const uint32_t rank : ranks)
    {
        nodes.Create(1, rank);
    }
    return nodes;
}

} // namespace

std::vector<std::string>
FabricHelper::GetCongestionControlNames()
{
    std::vector<std::string> names;
    for (const auto& [name, type] : FindAlgorithms())
    {
        names.push_back(name);
    }
    return names;
}

std::string
FabricHelper::GetRoutingHelp()
{
    return RoutingKinds().GetHelp() +
           "  spray             auto, with a random one of its equal hops for each packet\n"
           "  flowlet           auto, with a new random hop after each gap in a connection\n"
           "  least-loaded      auto, with the hop that would send each packet soonest\n";
}

void
FabricHelper::SetCongestionControl(const std::string& name)
{
    for (const auto& [known, type] : FindAlgorithms())
    {
        if (Normalize(known) == Normalize(name) || type.GetName() == name)
        {
            SetCongestionControl(type);
            return;
        }
    }
    throw InputError("unknown congestion control " + QuoteInput(name) +
                     SuggestName(name, GetCongestionControlNames()));
}

void
FabricHelper::SetCongestionControl(TypeId type)
{
    SetNicAttribute("CongestionControl", TypeIdValue(type));
}

void
FabricHelper::SetRouting(const std::string& name)
{
    std::vector<std::string> known = RoutingKinds().GetNames();
    for (const auto& [selection, value] : PATH_SELECTIONS)
    {
        known.push_back(selection);
    }
    if (std::find(known.begin(), known.end(), Spec(name).GetKind()) == known.end())
    {
        throw InputError("unknown routing " + QuoteInput(name) + SuggestName(name, known));
    }
    m_routing = name;
}

void
FabricHelper::SetFabricAttribute(const std::string& name, const AttributeValue& value)
{
    m_fabric.Set(name, value);
}

void
FabricHelper::SetNicAttribute(const std::string& name, const AttributeValue& value)
{
    m_parts.nic.Set(name, value);
}

void
FabricHelper::SetSwitchAttribute(const std::string& name, const AttributeValue& value)
{
    m_parts.forwarder.Set(name, value);
}

void
FabricHelper::SetDeviceAttribute(const std::string& name, const AttributeValue& value)
{
    m_parts.device.Set(name, value);
}

Ptr<Fabric>
FabricHelper::Install(const std::string& topology) const
{
    return Install(MakeTopology(topology));
}

Ptr<Fabric>
FabricHelper::Install(Topology topology, NodeContainer nodes) const
{
    RefuseChannelDefaults();
    Fabric::Factories parts = m_parts;
    const auto selection = PATH_SELECTIONS.find(Spec(m_routing).GetKind());
    if (selection != PATH_SELECTIONS.end())
    {
        Spec(m_routing).CheckKeys({});
        parts.forwarder.Set("PathSelection", StringValue(selection->second));
    }
    auto graph = std::make_unique<Topology>(std::move(topology));
    auto routing = MakeRouting(selection == PATH_SELECTIONS.end() ? m_routing : "auto", *graph);
    if (nodes.GetN() == 0)
    {
        nodes = CreateNodes(*graph);
    }
    const auto fabric = m_fabric.Create<Fabric>();
    fabric->Build(std::move(graph), std::move(routing), nodes, parts);
    return fabric;
}

int64_t
FabricHelper::AssignStreams(Ptr<Fabric> fabric, int64_t stream) const
{
    return fabric->AssignStreams(stream);
}

void
FabricHelper::EnablePcapInternal(std::string prefix,
                                 Ptr<NetDevice> device,
                                 bool /* promiscuous */,
                                 bool explicitFilename)
{
    const auto port = DynamicCast<FabricNetDevice>(device);
    if (!port)
    {
        return;
    }
    const std::string path =
        explicitFilename ? prefix : PcapHelper().GetFilenameFromDevice(prefix, device);
    const Ptr<PcapFileWrapper> file = port->IsLocal() ? OpenCapture(path) : nullptr;
    m_captures.push_back({path, file, port->GetFabric()});
    port->GetFabric()->GetTimekeeper().GetShards().StaySerial();
    port->Observe({PortEvent::TRANSMIT | PortEvent::RECEIVE, [file](const PortEvent& event) {
                       if (!file->Fail())
                       {
                           file->Write(ToTime(event.time),
                                       FabricNetDevice::ToPacket(*event.frame,
                                                                 event.kind == PortEvent::TRANSMIT
                                                                     ? event.port
                                                                     : *event.port.peer));
                       }
                   }});
}

void
FabricHelper::ClosePcaps()
{
    std::string incomplete;
    for (const Capture& capture : std::exchange(m_captures, {}))
    {
        capture.fabric->GetTimekeeper().CatchUpAll();
        if (!capture.file)
        {
            continue;
        }
        capture.file->Close();
        if (capture.file->Fail())
        {
            incomplete = capture.path;
            RemoveIncompleteFile(incomplete);
        }
    }
    if (!incomplete.empty())
    {
        throw InputError(incomplete + ": the capture could not be written in full");
    }
}

} // namespace ns3::rdma
