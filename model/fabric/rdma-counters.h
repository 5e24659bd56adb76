// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_COUNTERS_H
#define RDMA_COUNTERS_H

#include "ns3/rdma-units.h"

namespace ns3::rdma
{

/// What has happened at a node, or in a whole fabric.
struct Counters
{
    uint64_t packetHops{0}; ///< Frames put on a link, ACKs and control frames too.
    uint64_t drops{0};      ///< Frames lost for any reason.
    uint64_t linkLosses{0}; ///< Those of the drops that were due to a link's loss rate or failure.
    uint64_t ecnMarks{0};
    uint64_t cnps{0};        ///< Congestion notifications sent, as packets or as flags on ACKs.
    uint64_t pauseFrames{0}; ///< PFC frames sent that pause, refreshes too.
    double pauseTime{0};     ///< Picoseconds, summed over ports and priorities.
    uint64_t watchdogTrips{0};
    uint64_t retransmissions{0}; ///< Packets.
    uint64_t timeouts{0};
    uint64_t naks{0};              ///< Sent, for a gap in the sequence.
    uint64_t rnrNaks{0};           ///< Sent.
    uint64_t duplicateAcks{0};     ///< Sent by slow targets to pace their senders.
    uint64_t acknowledgedBytes{0}; ///< Payload.
    uint64_t messages{0};          ///< WRITEs, SENDs and READs that have succeeded.
};

/// Call @p visit with the name and the member pointer of each counter of events or bytes.
template <typename Visitor>
void
ForEachCounter(Visitor visit)
{
    visit("packet_hops", &Counters::packetHops);
    visit("drops", &Counters::drops);
    visit("link_losses", &Counters::linkLosses);
    visit("ecn_marks", &Counters::ecnMarks);
    visit("cnps", &Counters::cnps);
    visit("pause_frames", &Counters::pauseFrames);
    visit("watchdog_trips", &Counters::watchdogTrips);
    visit("retransmissions", &Counters::retransmissions);
    visit("timeouts", &Counters::timeouts);
    visit("naks", &Counters::naks);
    visit("rnr_naks", &Counters::rnrNaks);
    visit("duplicate_acks", &Counters::duplicateAcks);
    visit("acknowledged_bytes", &Counters::acknowledgedBytes);
    visit("messages", &Counters::messages);
}

inline Counters&
operator+=(Counters& sum, const Counters& part)
{
    ForEachCounter([&](const char*, auto member) { sum.*member += part.*member; });
    sum.pauseTime += part.pauseTime;
    return sum;
}

} // namespace ns3::rdma

#endif // RDMA_COUNTERS_H
