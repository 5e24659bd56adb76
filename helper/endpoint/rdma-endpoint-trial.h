// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ENDPOINT_TRIAL_H
#define RDMA_ENDPOINT_TRIAL_H

#include "ns3/rdma-units.h"

#include <string>

namespace ns3::rdma
{

/// Endless streams of writes to one target, whose drain falls for a while and then comes back.
struct EndpointTrial
{
    std::string response{"dupack"}; ///< A kind of --endpoint.
    std::string cc{"none"};
    bool selectiveRepeat{false};
    uint32_t senders{1};
    uint32_t switches{1}; ///< In a row, on links of 100 Gb/s and 1 us.
    uint64_t queueBytes{512000};
    BitsPerSecond slowDrain{25 * GBPS}; ///< From and back to 100 Gb/s.
    Picoseconds slowTime{2 * MILLISECOND};
    bool bystander{false}; ///< Add a stream that shares only the links between switches.
    double loss{0};        ///< Of each link.

    struct Result
    {
        uint64_t inFlightBytes; ///< Sent and not acknowledged when the slowdown begins.
        uint64_t bdp;           ///< Bytes.
        uint64_t threshold;
        uint64_t peakBytes; ///< In the receive queue.
        uint64_t drops;
        uint64_t retransmissions;
        uint64_t pauseFrames;
        double earlierGoodput; ///< Bits a second into the host, over the last 20 RTTs before.
        double slowGoodput;    ///< While slow.
        double fairness;       ///< Jain's index of the senders' goodputs while slow.
        double recoveryRtts;   ///< Until a round trip has 90% of the earlier goodput; at most 200.
        double laterGoodput;   ///< Over those 200 round trips.
        double bystanderShare; ///< Of what the streams leave of the link, in the second half.
    };

    /// Run a simulation of its own. @throw InputError if the queue is too small for the response
    Result Run() const;

    /// @return the queue with which dupack should lose nothing, from a run with room for all
    uint64_t FindBound() const;

    /// @return the smallest queue, to within 2% and up to @p most, with nothing sent twice, or 0
    uint64_t FindLossFreeQueue(uint64_t most) const;
};

} // namespace ns3::rdma

#endif // RDMA_ENDPOINT_TRIAL_H
