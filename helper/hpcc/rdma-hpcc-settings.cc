// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-settings.h"

#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/rdma-fabric.h"
#include "ns3/rdma-net-device.h"
#include "ns3/rdma-nic.h"

#include <charconv>

namespace ns3::rdma
{

namespace
{

std::string
ToText(const char* text)
{
    return text;
}

template <typename Number>
std::string
ToText(Number number)
{
    std::array<char, 32> digits;
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), +number).ptr};
}

} // namespace

AttributeSettings
GetHpccAttributes(const HpccConfig& config, bool ownAlgorithm)
{
    AttributeSettings settings;
    const auto set = [&](const std::string& name, auto value, const std::string& unit = "") {
        settings.emplace_back("ns3::rdma::" + name, ToText(value) + unit);
    };
    // To the algorithms, a step of 0 means their default.
    const auto setStep = [&](const std::string& name, BitsPerSecond rate) {
        set(name, std::max<BitsPerSecond>(rate, 1));
    };
    set("Fabric::WireFormat", "Hpcc");
    set("Switch::BufferSize", config.bufferBytes);
    set("Switch::HeadroomFactor", 3);
    set("Switch::PfcEnabled", config.enablePfc);
    set("Switch::EcnEnabled", config.enableQcn);
    set("Nic::Mtu", config.payloadBytes);
    set("Nic::AckInterval", config.ackInterval);
    set("Nic::CnpOnAck", true);
    set("Nic::AcksIgnorePause", config.ackHighPrio);
    set("Nic::Window",
        !ownAlgorithm    ? "Auto"
        : !config.hasWin ? "None"
        : config.varWin  ? "Scaled"
                         : "Fixed");
    set("Nic::UniformRtt", config.globalT);
    set("Nic::Pacing", config.rateBound);
    set("Nic::Recovery",
        config.enableIrn           ? "Selective"
        : config.Has("ENABLE_IRN") ? "GoBackN"
                                   : "Auto");
    setStep("Nic::MinRate", config.minRate);

    set("Dcqcn::Gain", config.ewmaGain);
    set("Dcqcn::AlphaInterval", config.alphaResumeInterval, "ps");
    set("Dcqcn::DecreaseInterval", config.rateDecreaseInterval, "ps");
    set("Dcqcn::IncreaseInterval", config.rpTimer, "ps");
    set("Dcqcn::FastRecoveryStages", config.fastRecoveryTimes);
    set("Dcqcn::ClampTargetRate", config.clampTargetRate);
    setStep("Dcqcn::AdditiveIncrease", config.rateAi);
    setStep("Dcqcn::HyperIncrease", config.rateHai);

    set("Hpcc::TargetLoad", config.uTarget);
    set("Hpcc::MaxStage", config.miThresh);
    set("Hpcc::FastReact", config.fastReact);
    set("Hpcc::RatePerHop", config.multiRate);
    set("Hpcc::SampleFeedback", config.sampleFeedback);
    set("Hpcc::SentUnit", uint64_t{128} * config.intMulti);
    set("Hpcc::QueueUnit", uint64_t{80} * config.intMulti);
    setStep("Hpcc::AdditiveIncrease", config.rateAi);

    setStep("Timely::AdditiveIncrease", config.rateAi);
    setStep("Timely::HyperIncrease", config.rateHai);

    set("Dctcp::Gain", config.ewmaGain);
    setStep("Dctcp::AdditiveIncrease", config.dctcpRateAi);
    return settings;
}

void
ApplyHpccEcn(const HpccConfig& config, Fabric& fabric)
{
    const Topology& topology = fabric.GetTopology();
    if (!config.enableQcn || topology.GetHosts().empty())
    {
        return;
    }
    fabric.ApplyChanges();
    const CongestionNeeds needs = fabric.GetNic(topology.GetHosts().front())->GetNeeds();
    for (NodeId node = 0; node < topology.GetNNodes(); ++node)
    {
        for (PortId port = 0; topology.Forwards(node) && port < topology.GetPorts(node).size();
             ++port)
        {
            const BitsPerSecond rate = topology.GetLink(node, port).rate;
            if (needs.Has(CongestionNeeds::CNPS) || needs.Has(CongestionNeeds::MARK_ECHO) ||
                (config.kMinMap.count(rate) && config.kMaxMap.count(rate) &&
                 config.pMaxMap.count(rate)))
            {
                const HpccConfig::Ecn ecn = config.GetEcn(rate);
                fabric.GetDevice(node, port)
                    ->SuggestEcn(
                        {static_cast<double>(ecn.kMin), static_cast<double>(ecn.kMax), ecn.pMax});
            }
        }
    }
}

} // namespace ns3::rdma
