// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-nic.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/rdma-accessors.h"
#include "ns3/rdma-dcqcn.h"
#include "ns3/rdma-version.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(Nic);

TypeId
Nic::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::Nic")
            .SetParent<Object>()
            .SetGroupName("Rdma")
            .AddConstructor<Nic>()
            .AddAttribute("CongestionControl",
                          "The algorithm, a subclass of ns3::rdma::CongestionOps.",
                          TypeIdValue(Dcqcn::GetTypeId()),
                          AsSetting<Nic>(MakeTypeIdAccessor(&Nic::m_algorithmType)),
                          MakeTypeIdChecker())
            .AddAttribute("Mtu",
                          "The path MTU: bytes of payload in a full packet.",
                          UintegerValue(1024),
                          AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_mtu)),
                          MakeUintegerChecker<uint32_t>(1, 60000))
            .AddAttribute(
                "AckInterval",
                "Ask for an ACK every so many packets, and at the end of each message and window.",
                UintegerValue(1),
                AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_ackInterval)),
                MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("InitialPsn",
                          "The first packet sequence number.",
                          UintegerValue(0),
                          AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_initialPsn)),
                          MakeUintegerChecker<uint32_t>(0, PSN_MASK))
            .AddAttribute("Recovery",
                          "How to recover from loss. Auto is Selective if the fabric reorders, and "
                          "GoBackN if not.",
                          EnumValue(RECOVERY_AUTO),
                          AsSetting<Nic>(MakeEnumMemberAccessor(&Nic::m_recovery)),
                          MakeEnumChecker(RECOVERY_AUTO,
                                          "Auto",
                                          RECOVERY_GO_BACK_N,
                                          "GoBackN",
                                          RECOVERY_SELECTIVE,
                                          "Selective"))
            .AddAttribute("SelectiveCap",
                          "Selective repeat's limit on packets in flight, in bandwidth-delay "
                          "products. 0 gives 1, or 4 if the fabric reorders.",
                          DoubleValue(0),
                          AsSetting<Nic>(MakeDoubleAccessor(&Nic::m_selectiveCap)),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("ReorderAllowance",
                          "Selective repeat takes a packet as lost when one sent this much later "
                          "has arrived. A negative time adapts it to the fabric.",
                          TimeValue(Seconds(-1)),
                          AsSetting<Nic>(MakeTimeAccessor(&Nic::m_reorderAllowance)),
                          MakeTimeChecker())
            .AddAttribute("RetransmitTimeout",
                          "The silence after which to retransmit. 0 adapts it, so that queues and "
                          "pauses alone never reach it.",
                          TimeValue(Time(0)),
                          AsSetting<Nic>(MakeTimeAccessor(&Nic::m_timeout)),
                          MakeTimeChecker(Time(0)))
            .AddAttribute("MinRetransmitTimeout",
                          "The least that an adaptive timeout can be.",
                          TimeValue(MicroSeconds(100)),
                          AsSetting<Nic>(MakeTimeAccessor(&Nic::m_minTimeout)),
                          MakeTimeChecker(NanoSeconds(1), Seconds(1000)))
            .AddAttribute("RetryCount",
                          "Retries without progress before a queue pair fails.",
                          UintegerValue(7),
                          AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_retryCount)),
                          MakeUintegerChecker<uint8_t>(0, 254))
            .AddAttribute("RnrRetryCount",
                          "Retries after RNR NAKs before a queue pair fails. 7 is unlimited.",
                          UintegerValue(6),
                          AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_rnrRetryCount)),
                          MakeUintegerChecker<uint8_t>(0, 7))
            .AddAttribute("RnrTimer",
                          "InfiniBand's code for the wait that this NIC's RNR NAKs ask for: 1 is "
                          "10 us, 12 is 0.64 ms.",
                          UintegerValue(12),
                          AsSetting<Nic>(MakeUintegerAccessor(&Nic::m_rnrTimer)),
                          MakeUintegerChecker<uint8_t>(0, 31))
            .AddAttribute("Window",
                          "The limit on unacknowledged bytes: as the algorithm needs, none, fixed, "
                          "or scaled by the rate.",
                          EnumValue(WINDOW_AUTO),
                          AsSetting<Nic>(MakeEnumMemberAccessor(&Nic::m_window)),
                          MakeEnumChecker(WINDOW_AUTO,
                                          "Auto",
                                          WINDOW_NONE,
                                          "None",
                                          WINDOW_FIXED,
                                          "Fixed",
                                          WINDOW_SCALED,
                                          "Scaled"))
            .AddAttribute("UniformRtt",
                          "Whether all connections take the fabric's largest base RTT and "
                          "bandwidth-delay product, not their own path's.",
                          BooleanValue(false),
                          AsSetting<Nic>(MakeBooleanAccessor(&Nic::m_uniformRtt)),
                          MakeBooleanChecker())
            .AddAttribute(
                "Pacing",
                "Whether to send at the algorithm's rate. If not, the rate only scales the window.",
                BooleanValue(true),
                AsSetting<Nic>(MakeBooleanAccessor(&Nic::m_pacing)),
                MakeBooleanChecker())
            .AddAttribute("MinRate",
                          "The lowest rate that an algorithm may set. 0 gives 1% of the line rate. "
                          "Swift has its MinWindow instead.",
                          DataRateValue(0),
                          AsSetting<Nic>(MakeDataRateAccessor(&Nic::m_minRate)),
                          MakeDataRateChecker())
            .AddAttribute("CnpOnAck",
                          "Whether a flag on each marked packet's ACK stands for CNPs, as in the "
                          "HPCC simulator.",
                          BooleanValue(false),
                          AsSetting<Nic>(MakeBooleanAccessor(&Nic::m_cnpOnAck)),
                          MakeBooleanChecker())
            .AddAttribute("AcksIgnorePause",
                          "Whether ACKs leave while their priority is paused, as they can in the "
                          "HPCC simulator.",
                          BooleanValue(false),
                          AsSetting<Nic>(MakeBooleanAccessor(&Nic::m_acksIgnorePause)),
                          MakeBooleanChecker())
            .AddTraceSource(
                "Completion",
                "A work request has ended.",
                MakeWatchedTraceAccessor<&Nic::WatchCompletions>(&Nic::m_completionTrace),
                "ns3::rdma::Nic::CompletionTracedCallback")
            .AddTraceSource("Rate",
                            "Congestion control has changed a queue pair's rate.",
                            MakeWatchedTraceAccessor<&Nic::WatchRates>(&Nic::m_rateTrace),
                            "ns3::rdma::Nic::RateTracedCallback");
    return tid;
}

} // namespace ns3::rdma
