// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-accessors.h"
#include "rdma-fabric.h"

#include "ns3/boolean.h"
#include "ns3/rdma-version.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Fabric);

template <size_t... Priorities>
TypeId
Fabric::AddWeights(TypeId tid, std::index_sequence<Priorities...>)
{
    (tid.AddAttribute("Weight" + std::to_string(Priorities),
                      "This priority's share of a link's bytes, among those that are not strict.",
                      UintegerValue(1),
                      AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::SetWeight<Priorities>,
                                                             &Fabric::GetWeight<Priorities>)),
                      MakeUintegerChecker<uint32_t>(1, 1000000)),
     ...);
    return tid;
}

TypeId
Fabric::GetTypeId()
{
    static TypeId tid =
        AddWeights(TypeId("ns3::rdma::Fabric").SetParent<Object>(),
                   std::make_index_sequence<PRIORITIES>())
            .SetGroupName("Rdma")
            .AddConstructor<Fabric>()
            .AddAttribute("WireFormat",
                          "The sizes of frames: the real ones, or the HPCC simulator's.",
                          EnumValue(WireFormat::ROCE_V2),
                          AsSetting<Fabric>(MakeEnumMemberAccessor(&Fabric::m_format)),
                          MakeEnumChecker(WireFormat::ROCE_V2, "RoCEv2", WireFormat::HPCC, "Hpcc"))
            .AddAttribute("Eager",
                          "Whether every node does everything from an ns-3 event at its own time. "
                          "It is slower, and the results are the same.",
                          BooleanValue(false),
                          AsSetting<Fabric>(MakeBooleanAccessor(&Fabric::m_eager)),
                          MakeBooleanChecker())
            .AddAttribute("Threads",
                          "How many threads advance the nodes. The results are the same.",
                          UintegerValue(1),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_threads)),
                          MakeUintegerChecker<uint32_t>(1, 256))
            .AddAttribute("PauseQuanta",
                          "The length of a pause, in units of 512 bit times. It is refreshed at "
                          "half of that.",
                          UintegerValue(65535),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_pauseQuanta)),
                          MakeUintegerChecker<uint16_t>(1))
            .AddAttribute(
                "StrictPriorities",
                "Priorities that go before all others, the highest first, as a sum of 2^priority.",
                UintegerValue(0),
                AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_strictPriorities)),
                MakeUintegerChecker<uint8_t>())
            .AddAttribute("ForeignPriority",
                          "The priority of other protocols' packets. It is lossy unless queue "
                          "pairs use it too.",
                          UintegerValue(0),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_foreignPriority)),
                          MakeUintegerChecker<uint8_t>(0, PRIORITIES - 1))
            .AddAttribute("ForeignQueueLimit",
                          "Bytes of other protocols' packets that may wait at a host's port.",
                          UintegerValue(1 << 20),
                          AsSetting<Fabric>(MakeUintegerAccessor(&Fabric::m_foreignQueueLimit)),
                          MakeUintegerChecker<uint64_t>(1))
            .AddAttribute("RerouteDelay",
                          "From the failure or repair of a link until all routes reflect it.",
                          TimeValue(MicroSeconds(100)),
                          MakeTimeAccessor(&Fabric::m_rerouteDelay),
                          MakeTimeChecker(Time(0)))
            .AddTraceSource("Deadlock",
                            "A PFC deadlock has been found.",
                            MakeTraceSourceAccessor(&Fabric::m_deadlockTrace),
                            "ns3::rdma::Fabric::DeadlockTracedCallback");
    return tid;
}

} // namespace ns3::rdma
