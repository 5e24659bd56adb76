// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-test-support.h"
#include "rdma-test-support.h"

#include "ns3/rdma-all-to-all-plan.h"
#include "ns3/rdma-exchange-plan.h"

#include <deque>
#include <random>

namespace ns3::rdma
{

namespace
{

using Operation = CollectiveOperation;

/// Follows the data of a collective: for each rank, chunk and block, whose contributions it holds.
class SymbolicBuffers
{
  public:
    SymbolicBuffers(Operation operation,
                    uint32_t root,
                    const CollectiveAlgorithm::Extent& extent,
                    uint32_t chunks)
        : m_operation(operation),
          m_root(root),
          m_extent(extent)
    {
        for (uint32_t index = 0; index < extent.ranks * chunks * extent.blocks; ++index)
        {
            const uint32_t rank = index % extent.ranks;
            const uint32_t block = index / extent.ranks % extent.blocks;
            const bool has = operation == Operation::BROADCAST    ? rank == root
                             : operation == Operation::ALL_GATHER ? rank == block
                                                                  : true;
            m_held[{rank, index / extent.ranks / extent.blocks, block}] =
                has ? Terms{rank} : Terms{};
        }
    }

    std::unique_ptr<TransferPlan> Follow(std::unique_ptr<ExchangePlan> plan)
    {
        m_plan = plan.get();
        return std::make_unique<ObservedPlan>(
            std::move(plan),
            [this](const Transfer& transfer) { Send(transfer); },
            [this](const Transfer& transfer) { Receive(transfer); });
    }

    void ExpectEachContributionOnce() const
    {
        Terms everyone;
        for (uint32_t rank = 0; rank < m_extent.ranks; ++rank)
        {
            everyone.insert(rank);
        }
        for (const auto& [place, terms] : m_held)
        {
            const auto [rank, chunk, block] = place;
            if (m_operation != Operation::REDUCE_SCATTER || rank == block)
            {
                ASSERT_EQ(terms,
                          m_operation == Operation::BROADCAST    ? Terms{m_root}
                          : m_operation == Operation::ALL_GATHER ? Terms{block}
                                                                 : everyone)
                    << "rank " << rank << ", chunk " << chunk << ", block " << block;
            }
        }
    }

    uint64_t messages{0};
    uint64_t bytes{0};

  private:
    using Terms = std::multiset<uint32_t>;

    void Send(const Transfer& transfer)
    {
        ++messages;
        bytes += transfer.bytes;
        const Exchange exchange = m_plan->GetExchange(transfer);
        for (uint32_t block = exchange.firstBlock; block < exchange.endBlock; ++block)
        {
            m_onTheWay[{transfer.from, transfer.tag, block}] =
                m_held.at({transfer.from, ExchangePlan::GetChunk(transfer), block});
        }
    }

    void Receive(const Transfer& transfer)
    {
        const Exchange exchange = m_plan->GetExchange(transfer);
        for (uint32_t block = exchange.firstBlock; block < exchange.endBlock; ++block)
        {
            Terms& terms = m_held.at({transfer.to, ExchangePlan::GetChunk(transfer), block});
            if (!exchange.reduces)
            {
                terms.clear();
            }
            terms.merge(m_onTheWay.at({transfer.from, transfer.tag, block}));
        }
    }

    Operation m_operation;
    uint32_t m_root;
    CollectiveAlgorithm::Extent m_extent;
    const ExchangePlan* m_plan{nullptr};
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Terms> m_held;
    std::map<std::tuple<uint32_t, uint64_t, uint32_t>, Terms> m_onTheWay;
};

/// Deliver in any order that queue pairs allow. @return the most that were unacknowledged at once
size_t
PlayAtRandom(TransferPlan& plan, uint32_t seed)
{
    std::mt19937 random(seed);
    std::map<std::tuple<uint32_t, uint32_t, bool>, std::deque<Transfer>> queues;
    TransferPlan::Released released;
    size_t unacknowledged = 0;
    size_t most = 0;
    for (plan.Begin(released); !released.empty() || !queues.empty();)
    {
        for (const Transfer& transfer : std::exchange(released, {}))
        {
            queues[{transfer.from, transfer.to, false}].push_back(transfer);
            queues[{transfer.from, transfer.to, true}].push_back(transfer);
            most = std::max(most, ++unacknowledged);
        }
        const auto queue = std::next(queues.begin(), random() % queues.size());
        const bool isAck = std::get<2>(queue->first);
        isAck ? plan.OnAcknowledgement(queue->second.front(), released)
              : plan.OnArrival(queue->second.front(), released);
        unacknowledged -= isAck;
        queue->second.pop_front();
        if (queue->second.empty())
        {
            queues.erase(queue);
        }
    }
    return most;
}

using Case = std::pair<Operation, std::shared_ptr<const CollectiveAlgorithm>>;

std::vector<Case>
ListAlgorithms(uint32_t ranks, uint32_t root)
{
    std::vector<Case> cases;
    for (const auto operation :
         {Operation::ALL_REDUCE, Operation::REDUCE_SCATTER, Operation::ALL_GATHER})
    {
        cases.emplace_back(operation, MakeRingAlgorithm(operation, ranks));
        cases.emplace_back(operation, MakeHalvingDoublingAlgorithm(operation, ranks));
    }
    cases.emplace_back(Operation::ALL_REDUCE, MakeTreeAlgorithm(Operation::ALL_REDUCE, ranks));
    cases.emplace_back(Operation::BROADCAST, MakeRingAlgorithm(Operation::BROADCAST, ranks, root));
    cases.emplace_back(Operation::BROADCAST, MakeTreeAlgorithm(Operation::BROADCAST, ranks, root));
    return cases;
}

TEST(CollectivePlan, EachRankEndsWithEveryContributionOnceInAnyOrderOfArrival)
{
    for (uint32_t ranks = 2; ranks <= 18; ++ranks)
    {
        const uint32_t root = 7 % ranks;
        const uint32_t chunks = 1 + ranks % 4;
        const uint64_t size = uint64_t{100} * ranks * chunks;
        for (const auto& [operation, algorithm] : ListAlgorithms(ranks, root))
        {
            SCOPED_TRACE(std::to_string(ranks) + " ranks");
            const CollectiveAlgorithm::Extent& extent = algorithm->GetExtent();
            SymbolicBuffers buffers(operation, root, extent, chunks);
            PlayAtRandom(
                *buffers.Follow(std::make_unique<ExchangePlan>(algorithm, size, chunks, 2)),
                ranks);
            buffers.ExpectEachContributionOnce();
            EXPECT_EQ(buffers.messages, extent.messages * chunks);
            EXPECT_NEAR(buffers.bytes, extent.buffersSent * size, 1e-6);
        }
    }
}

TEST(CollectivePlan, EachRankEndsWithEveryContributionOnceOnALossyFabric)
{
    for (const auto& [operation, algorithm] : ListAlgorithms(6, 4))
    {
        JobBench bench("leafspine:leaves=3,hosts=2,spines=1,loss=0.002", "dcqcn");
        SymbolicBuffers buffers(operation, 4, algorithm->GetExtent(), 3);
        TransferJob job;
        job.plan = buffers.Follow(std::make_unique<ExchangePlan>(algorithm, 300007, 3, 2));
        job.hosts = {5, 0, 3, 1, 4, 2};
        bench.helper.Add(std::move(job));
        bench.Run();
        buffers.ExpectEachContributionOnce();
        EXPECT_EQ(bench.Count(FlowStatus::COMPLETED), buffers.messages);
        uint64_t retransmissions = 0;
        for (const auto& [id, flow] : bench.flows)
        {
            retransmissions += flow.retransmissions;
        }
        EXPECT_GT(retransmissions, 0);
        EXPECT_EQ(retransmissions, bench.fabric->GetCounters().retransmissions);
    }
}

TEST(CollectivePlan, NoByteIsLostToRounding)
{
    const std::shared_ptr algorithm = MakeRingAlgorithm(Operation::ALL_REDUCE, 7);
    SymbolicBuffers buffers(Operation::ALL_REDUCE, 0, algorithm->GetExtent(), 3);
    PlayAtRandom(*buffers.Follow(std::make_unique<ExchangePlan>(algorithm, 1000, 3, 1)), 1);
    EXPECT_EQ(buffers.bytes, 2 * 6 * 1000);
}

TEST(CollectivePlan, AllToAllHasEachPairOnceAndKeepsToItsWindow)
{
    std::multiset<std::pair<uint32_t, uint32_t>> pairs;
    ObservedPlan plan(
        std::make_unique<AllToAllPlan>(11, 5, 3),
        [](const Transfer& transfer) { EXPECT_NE(transfer.from, transfer.to); },
        [&](const Transfer& transfer) { pairs.emplace(transfer.from, transfer.to); });
    EXPECT_EQ(PlayAtRandom(plan, 1), 11 * 3);
    EXPECT_EQ(pairs.size(), 110);
    EXPECT_EQ(std::set(pairs.begin(), pairs.end()).size(), 110);
}

} // namespace

} // namespace ns3::rdma
