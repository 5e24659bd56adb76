// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FABRIC_H
#define RDMA_FABRIC_H

#include "rdma-failures.h"
#include "rdma-notice-board.h"
#include "rdma-timekeeper.h"
#include "rdma-visit.h"

#include "ns3/node-container.h"
#include "ns3/nstime.h"
#include "ns3/object-factory.h"
#include "ns3/object.h"
#include "ns3/rdma-deadlock-monitor.h"
#include "ns3/rdma-path-table.h"
#include "ns3/traced-callback.h"

#include <list>

namespace ns3::rdma
{

class FabricNetDevice;

/**
 * An RDMA network: the nodes, NICs, switches and links of one Topology, and its routing.
 * FabricHelper builds one. It lasts until Simulator::Destroy.
 */
class Fabric : public Object
{
  public:
    static TypeId GetTypeId();

    /// The signature of the Deadlock trace source.
    using DeadlockTracedCallback = void (*)(const std::string& cycle);

    /// How to make the parts.
    struct Factories
    {
        ObjectFactory nic{"ns3::rdma::Nic"};
        ObjectFactory forwarder{"ns3::rdma::Switch"};
        ObjectFactory device{"ns3::rdma::FabricNetDevice"};
    };

    Fabric();
    ~Fabric() override;

    /**
     * @param topology the graph, which @p routing refers to
     * @param routing its routes
     * @param nodes one for each node of @p topology. Under MPI, its system id is its rank.
     * @param factories for the parts
     */
    void Build(std::unique_ptr<Topology> topology,
               std::unique_ptr<Routing> routing,
               const NodeContainer& nodes,
               const Factories& factories);

    const Topology& GetTopology() const
    {
        return *m_topology;
    }

    const Routing& GetRouting() const
    {
        return *m_routing;
    }

    /**
     * Replace the routing by what @p wrap makes of it, which must not throw.
     * @throw InputError if priorities are already in use, since the lanes are then fixed
     */
    void WrapRouting(const std::function<std::unique_ptr<Routing>(std::unique_ptr<Routing>)>& wrap);

    const NodeContainer& GetNodes() const
    {
        return m_nodes;
    }

    NodeContainer GetHosts() const;

    /// These throw InputError if there is no such part.
    /// @{
    Ptr<Node> GetNode(NodeId node) const;
    Ptr<Nic> GetNic(NodeId host) const;
    Ptr<Switch> GetSwitch(NodeId node) const;
    Ptr<FabricNetDevice> GetDevice(NodeId node, PortId port) const;
    /// @}

    /// @return the totals of all nodes up to now
    Counters GetCounters();
    Counters GetCounters(NodeId node);

    /// @return the cycles of the PFC deadlocks found so far, in words
    const std::vector<std::string>& GetDeadlocks() const
    {
        return m_deadlocks.GetCycles();
    }

    /// @return whether a deadlock has been found that no watchdog will break
    bool IsDeadlocked() const
    {
        return m_deadlocks.IsPermanent();
    }

    /// @return whether the routes, as they are now, lead from one host to another and back
    bool AreConnected(NodeId a, NodeId b) const;

    /// @return whether a link and both its ends are up
    bool IsLinkUp(uint32_t link) const
    {
        return m_failures.IsLinkUp(link);
    }

    /// Fail or mend a link now. Routes follow after RerouteDelay.
    void SetLinkUp(uint32_t link, bool up);
    /// Fail or mend a node now, and with it all its links.
    void SetNodeUp(NodeId node, bool up);

    /**
     * Have ideal times allow for the detours of failures, as they do from the first failure on.
     * @throw InputError if the tables for those detours would be too large
     */
    void ExpectFailures();

    void SetLinkProperties(uint32_t link, const LinkProperties& properties);

    /**
     * Make priorities lossless, as the first queue pair on each does. Calling this beforehand
     * finds a buffer that is too small before the run.
     * @param priorities one bit each
     * @throw InputError if buffers or priorities for the routing's lanes do not suffice
     */
    void UsePriorities(uint8_t priorities);

    /// @return the number of streams used, from @p stream on
    int64_t AssignStreams(int64_t stream);

    /// @name For the fabric's parts
    /// @{
    Fabric* GetFabric()
    {
        return m_topology ? this : nullptr;
    }

    Station& GetStation(NodeId node) const
    {
        return *m_stations[node];
    }

    const std::vector<std::unique_ptr<Station>>& GetStations() const
    {
        return m_stations;
    }

    const FabricSettings& GetSettings() const
    {
        return m_settings;
    }

    Timekeeper& GetTimekeeper()
    {
        return m_timekeeper;
    }

    NoticeBoard& GetNotices()
    {
        return m_notices;
    }

    PathTable& GetPaths()
    {
        return *m_paths;
    }

    /// @return the paths among which round-trip times and bandwidth-delay products are largest
    const std::vector<PathSummary>& GetExtremePaths();

    uint8_t GetForeignPriority() const
    {
        return m_foreignPriority;
    }

    uint64_t GetForeignQueueLimit() const
    {
        return m_foreignQueueLimit;
    }

    /// Bring all nodes up to now, before a setting changes.
    void PrepareChange();
    /// Put changed settings into effect. @throw InputError if they cannot be run
    void ApplyChanges();

    /// Route over the links in @p linkUp from now on.
    void Reroute(const std::vector<bool>& linkUp);

    DeadlockMonitor& GetDeadlockMonitor()
    {
        return m_deadlocks;
    }

    /// @}

  protected:
    void DoDispose() override;

  private:
    void Configure();
    void ConfigureLinks();
    void ConfigureDevices();
    void ConfigureBuffers();
    void Join(const Link& link);

    template <uint8_t Priority>
    void SetWeight(uint32_t weight)
    {
        m_settings.classes.weights[Priority] = weight;
    }

    template <uint8_t Priority>
    uint32_t GetWeight() const
    {
        return m_settings.classes.weights[Priority];
    }

    template <size_t... Priorities>
    static TypeId AddWeights(TypeId tid, std::index_sequence<Priorities...>);

    std::unique_ptr<Topology> m_topology;
    std::unique_ptr<Routing> m_routing;
    std::unique_ptr<PathTable> m_paths;
    std::vector<PathSummary> m_extremePaths;
    Arena m_arena;
    FabricSettings m_settings;
    NoticeBoard m_notices;
    Timekeeper m_timekeeper;
    std::vector<std::unique_ptr<Station>> m_stations;
    std::list<Port> m_farPorts; ///< Stand for the far ends of links to other ranks.
    NodeContainer m_nodes;
    std::vector<std::vector<Ptr<FabricNetDevice>>> m_devices;
    bool m_changed{false};
    bool m_mayFail{false};
    Failures m_failures;
    DeadlockMonitor m_deadlocks;

    TracedCallback<const std::string&> m_deadlockTrace;

    // Attributes.
    WireFormat::Kind m_format{WireFormat::ROCE_V2};
    bool m_eager{false};
    uint32_t m_threads{1};
    uint16_t m_pauseQuanta{0};
    uint8_t m_strictPriorities{0};
    uint8_t m_foreignPriority{0};
    uint64_t m_foreignQueueLimit{0};
    Time m_rerouteDelay;
};

} // namespace ns3::rdma

#endif // RDMA_FABRIC_H
