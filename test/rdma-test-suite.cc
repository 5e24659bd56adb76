// SPDX-License-Identifier: GPL-2.0-only

// What ./test.py -s rdma runs: a check of the module in the user's own tree and build profile.
// The full tests are GoogleTest, and utils/test runs them.

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-flow-runner.h"
#include "ns3/rdma-workload-spec.h"
#include "ns3/simulator.h"
#include "ns3/test.h"

using namespace ns3;
using namespace ns3::rdma;

namespace
{

/// Runs a lone flow and then an incast under one algorithm.
class IncastTestCase : public TestCase
{
  public:
    explicit IncastTestCase(const std::string& algorithm)
        : TestCase("Incast under " + algorithm),
          m_algorithm(algorithm)
    {
    }

  private:
    void DoRun() override
    {
        FabricHelper helper;
        helper.SetCongestionControl(m_algorithm);
        const Ptr<Fabric> fabric = helper.Install("star:hosts=9");
        FlowRunner flows(
            fabric,
            MakeWorkload("incast:senders=1,size=1024+incast:senders=8,size=1MB,start=1ms",
                         fabric->GetTopology()));
        std::vector<FlowResult> results;
        flows.AddResultListener([&](const FlowResult& result) { results.push_back(result); });
        Simulator::Run();
        const Counters counters = fabric->GetCounters();
        Simulator::Destroy();

        NS_TEST_ASSERT_MSG_EQ(results.size(), 9, "Every flow ends");
        NS_TEST_EXPECT_MSG_EQ(counters.acknowledgedBytes, 8001024, "Every byte arrives");
        NS_TEST_EXPECT_MSG_EQ(counters.drops, 0, "The fabric is lossless");
        // 1,122 bytes out and 86 back over two links at 80 ps a byte, and up to 12 of telemetry.
        NS_TEST_EXPECT_MSG_EQ_TOL(results.front().completionTime,
                                  4 * MICROSECOND + 2 * (1122 + 86) * 80,
                                  4 * 12 * 80,
                                  "A lone packet's time");
        NS_TEST_EXPECT_MSG_GT(results.back().completionTime, 8000000 * 80, "The bottleneck's time");
    }

    std::string m_algorithm;
};

class RdmaTestSuite : public TestSuite
{
  public:
    RdmaTestSuite()
        : TestSuite("rdma")
    {
        for (const char* algorithm :
             {"none", "dcqcn", "dcqcn-paper", "hpcc", "timely", "dctcp", "swift", "powertcp"})
        {
            AddTestCase(new IncastTestCase(algorithm));
        }
    }
};

RdmaTestSuite g_rdmaTestSuite;

} // namespace
