// SPDX-License-Identifier: GPL-2.0-only

// The manual includes the code between each pair of markers, so all of it is compiled and run here.

#include "rdma-test-support.h"

#include "ns3/rdma-collective-helper.h"
#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-job-report.h"
#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-overlay-helper.h"
#include "ns3/rdma-scenario.h"
#include "ns3/rdma-schedule-bounds.h"
#include "ns3/rdma-topology-layout.h"
#include "ns3/rdma-transfer-graph.h"
#include "ns3/rdma-wormhole-network.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;

class ManualSample : public testing::Test
{
  protected:
    void TearDown() override
    {
        Simulator::Destroy();
    }
};

TEST_F(ManualSample, Verbs)
{
    // [verbs]
    Ptr<Fabric> fabric = FabricHelper().Install("star:hosts=2");
    auto [local, remote] = fabric->GetNic(0)->Connect(fabric->GetNic(1));
    uint64_t received = 0;
    remote->PostRecv(4096);
    remote->SetCompletionHandler([&](const Completion& done) { received += done.bytes; });
    local->PostSend(3000);
    Simulator::Run();
    // [end]
    EXPECT_EQ(received, 3000);
}

TEST_F(ManualSample, Layout)
{
    // [layout]
    Ptr<Fabric> fabric = FabricHelper().Install("torus:k=8x4");
    const TopologyLayout layout(fabric->GetTopology());

    const NodeId router = layout.GetRouterAt({3, 1});
    Ptr<Nic> nic = fabric->GetNic(layout.GetHostsOf(router)[0]);
    std::vector<uint32_t> columns;
    for (NodeId neighbour : layout.GetNeighbours(router))
    {
        columns.push_back(layout.GetCoordinates(neighbour)[0]);
    }
    // [end]
    EXPECT_EQ(nic->GetId(), 3 + 1 * 8);
    EXPECT_THAT(columns, ElementsAre(3, 2, 4, 3));
}

TEST_F(ManualSample, Scenario)
{
    // [scenario]
    ScenarioOptions options;
    options.topology = "leafspine:leaves=2,hosts=4,spines=2";
    options.workload = "incast:size=100KB";
    options.cc = "hpcc";
    options.attributes = {{"ns3::rdma::Switch::BufferSize", "4MiB"}};
    const RunSummary summary = Scenario(options).Run();
    // [end]
    EXPECT_EQ(summary.flows.all.completed, 7);
}

TEST_F(ManualSample, Collectives)
{
    std::ostringstream out;
    // [collectives]
    Ptr<Fabric> fabric = FabricHelper().Install("fattree:k=4");
    CollectiveHelper collectives(fabric);
    collectives.Add("allreduce:size=1MB,hosts=0-7");

    auto graph = std::make_unique<TransferGraph>();
    const uint32_t request = graph->Add({0, 1, 4000}); // From, to, bytes.
    graph->AddDependency(graph->Add({1, 0, 1000000}), request);
    TransferJob job;
    job.description = {"rpc", "direct", 1004000};
    job.plan = std::move(graph);
    job.hosts = {8, 15};
    collectives.Add(std::move(job));

    const std::unique_ptr<FlowRunner> runner = collectives.Install();
    Simulator::Run();
    runner->Finish();
    PrintJobs(out, runner->GetJobResults());
    // [end]
    EXPECT_THAT(out.str(), testing::ContainsRegex("allreduce.*rpc"));
    EXPECT_FALSE(runner->HasWork());
}

TEST_F(ManualSample, Schedule)
{
    // [schedule]
    const ScheduleProblem problem(ScheduleNetwork(FatCube(2, 2, 1)), CollectivePattern::AAS);
    const CollectiveSchedule schedule = MakeSchedule(problem);
    const uint32_t gap = schedule.GetNSteps() - GetStepLowerBound(problem);
    const std::vector<uint32_t> path = schedule.GetTransfer(0, 0).routers;
    // [end]
    EXPECT_EQ(gap, 0);
    EXPECT_EQ(path.front(), schedule.GetTransfer(0, 0).from / 2);
}

TEST_F(ManualSample, Overlay)
{
    // [overlay]
    Ptr<Fabric> fabric = FabricHelper().Install("bmg:n=16");
    Ptr<BinomialOverlay> overlay = OverlayHelper().Install(fabric); // Or only some hosts.
    std::vector<int> copies(16);
    const Callback<void, OverlayRank, const OverlayMessage&> count(
        [&](OverlayRank at, const OverlayMessage&) { ++copies[at]; });
    overlay->TraceConnectWithoutContext("Delivered", count);
    overlay->Broadcast(0, 4096);
    overlay->Multicast(3, {5, 8, 13}, 1000000);
    Simulator::Run();
    // [end]
    EXPECT_THAT(copies, ElementsAre(0, 1, 1, 1, 1, 2, 1, 1, 2, 1, 1, 1, 1, 2, 1, 1));
}

TEST_F(ManualSample, Wormhole)
{
    // [wormhole]
    auto network = CreateObjectWithAttributes<WormholeNetwork>("VirtualChannels", UintegerValue(4));
    network->Install(Cube({8, 4, 4}, Cube::Wiring::TORUS));
    uint64_t latency = 0;
    const Callback<void, const WormholeMessage&, uint64_t> note(
        [&](const WormholeMessage&, uint64_t cycles) { latency = cycles; });
    network->TraceConnectWithoutContext("Delivered", note);
    network->Send(0, 37, 32); // Source, destination, flits.
    Simulator::Run();
    // [end]
    // Node 37 is at (5, 0, 1): three hops down the first ring, and one up the last.
    EXPECT_EQ(latency, 32 + 4);
}

} // namespace

} // namespace ns3::rdma
