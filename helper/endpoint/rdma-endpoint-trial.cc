// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-endpoint-trial.h"

#include "rdma-endpoint-helper.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-sample-statistics.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"
#include "ns3/string.h"

#include <algorithm>
#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr uint64_t ENDLESS = uint64_t{1} << 60;
constexpr Picoseconds WARM_UP = MILLISECOND;

/// The target is host 0 and the senders follow. Then come the bystander and its own target.
Topology
MakeRow(const EndpointTrial& trial)
{
    const LinkProperties link{100 * GBPS, MICROSECOND, trial.loss};
    const NodeId first = trial.senders + 3;
    const NodeId last = first + trial.switches - 1;
    Topology topology;
    for (NodeId node = 0; node <= last; ++node)
    {
        node < first ? topology.AddHost() : topology.AddSwitch();
    }
    for (NodeId node = 0; node < last; ++node)
    {
        topology.AddLink(node,
                         node >= first                    ? node + 1
                         : node == 0 || node == first - 1 ? last
                                                          : first,
                         link);
    }
    return topology;
}

void
RunUntil(Picoseconds time)
{
    do
    {
        Interruption::Check();
        Simulator::Stop(std::min(ToTime(time) - Simulator::Now(), MilliSeconds(10)));
        Simulator::Run();
    } while (Simulator::Now() < ToTime(time));
}

double
GetRate(double bytes, Picoseconds time)
{
    return bytes * 8 * SECOND / time;
}

struct SimulationGuard
{
    ~SimulationGuard()
    {
        Simulator::Destroy();
    }
};

} // namespace

EndpointTrial::Result
EndpointTrial::Run() const
{
    const SimulationGuard guard;
    FabricHelper helper;
    helper.SetCongestionControl(cc);
    helper.SetNicAttribute("Recovery", StringValue(selectiveRepeat ? "Selective" : "GoBackN"));
    const Ptr<Fabric> fabric = helper.Install(MakeRow(*this));
    const Ptr<ReceiveQueue> queue =
        InstallEndpoints(fabric,
                         response + ":hosts=0,drain=100Gbps,queue=" + std::to_string(queueBytes))
            .front();
    std::vector<Nic::Ends> streams;
    for (NodeId sender = 1; sender <= senders; ++sender)
    {
        streams.push_back(fabric->GetNic(sender)->Connect(fabric->GetNic(0)));
        streams.back().local->PostWrite(ENDLESS);
    }
    const Nic::Ends other = fabric->GetNic(senders + 1)->Connect(fabric->GetNic(senders + 2));
    other.local->PostWrite(bystander ? ENDLESS : 0);
    const auto measure = [&](Picoseconds duration) {
        const uint64_t before = queue->GetDrainedBytes();
        RunUntil(ToPicoseconds(Simulator::Now()) + duration);
        return GetRate(queue->GetDrainedBytes() - before, duration);
    };

    Result result{};
    const Picoseconds rtt = (switches + 1) * 2100 * NANOSECOND;
    RunUntil(std::max<Picoseconds>(WARM_UP - 20 * rtt, 0));
    result.earlierGoodput = measure(20 * rtt);
    std::vector<double> delivered;
    for (const Nic::Ends& stream : streams)
    {
        result.inFlightBytes += stream.local->GetUnacknowledgedBytes();
        delivered.push_back(stream.remote->GetDeliveredBytes());
    }

    queue->SetDrainRate(slowDrain);
    result.slowGoodput = measure(slowTime / 2) / 2;
    const uint64_t bystanderBefore = other.remote->GetDeliveredBytes();
    const auto targetLink = fabric->GetDevice(fabric->GetTopology().GetNNodes() - 1, 0);
    const uint64_t linkBefore = targetLink->GetSentBytes();
    result.slowGoodput += measure(slowTime / 2) / 2;
    const double left =
        100.0 * GBPS - GetRate(targetLink->GetSentBytes() - linkBefore, slowTime / 2);
    const double framing = WireFormat().GetDataSize(Opcode::WRITE_MIDDLE, 1024) / 1024.0;
    result.bystanderShare =
        GetRate(other.remote->GetDeliveredBytes() - bystanderBefore, slowTime / 2) * framing / left;
    for (size_t i = 0; i < streams.size(); ++i)
    {
        delivered[i] = streams[i].remote->GetDeliveredBytes() - delivered[i];
    }
    result.fairness = GetJainIndex(delivered);

    queue->SetDrainRate(100 * GBPS);
    constexpr int ROUNDS = 200;
    result.recoveryRtts = ROUNDS;
    for (int round = 1; round <= ROUNDS; ++round)
    {
        const double goodput = measure(rtt);
        result.laterGoodput += goodput / ROUNDS;
        result.recoveryRtts =
            std::min<double>(result.recoveryRtts,
                             goodput >= 0.9 * result.earlierGoodput ? round : ROUNDS);
    }
    result.bdp = rtt / ByteTime(100 * GBPS);
    const Counters counters = fabric->GetCounters();
    result.threshold = queue->GetThreshold();
    result.peakBytes = queue->GetPeakBytes();
    result.drops = counters.drops;
    result.retransmissions = counters.retransmissions;
    result.pauseFrames = fabric->GetCounters(0).pauseFrames;
    return result;
}

uint64_t
EndpointTrial::FindBound() const
{
    EndpointTrial trial = *this;
    trial.response = "dupack";
    trial.queueBytes = ENDLESS;
    // All that the bound depends on is known when the slowdown begins.
    trial.slowTime = 2 * MICROSECOND;
    const Result result = trial.Run();
    return result.threshold + std::max(result.inFlightBytes * 3 / 2, result.bdp);
}

uint64_t
EndpointTrial::FindLossFreeQueue(uint64_t most) const
{
    EndpointTrial trial = *this;
    const auto suffices = [&](uint64_t bytes) {
        trial.queueBytes = bytes;
        try
        {
            const Result result = trial.Run();
            return result.drops + result.retransmissions == 0;
        }
        catch (const InputError&)
        {
            Interruption::Check();
            return false;
        }
    };

    if (!suffices(most))
    {
        return 0;
    }
    for (uint64_t tooSmall = 1024; most > 1.02 * tooSmall;)
    {
        const uint64_t middle = std::sqrt(static_cast<double>(most) * tooSmall);
        (suffices(middle) ? most : tooSmall) = middle;
    }
    return most;
}

} // namespace ns3::rdma
