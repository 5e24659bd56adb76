// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FRAME_TRAIN_H
#define RDMA_FRAME_TRAIN_H

#include "ns3/rdma-units.h"

#include <cstddef>
#include <vector>

namespace ns3::rdma
{

/// The frames of one flow, sent back to back. Sizes are bytes on the wire.
struct FrameTrain
{
    uint64_t count; ///< At least 1. One frame has firstSize, and two firstSize and lastSize.
    uint32_t firstSize;
    uint32_t middleSize;
    uint32_t lastSize;
    uint32_t ackSize;
};

/// All that the time to cross a path depends on.
struct PathProfile
{
    std::vector<double> byteTimes; ///< Of each link, in order.
    Picoseconds delay{0};          ///< Of all the links.
};

// These times run from the first bit sent to the last bit received, store-and-forward, without
// the ACK. They saturate at NEVER.

/// @return @p a + @p b, neither negative, or NEVER if that is less
Picoseconds SaturatingSum(Picoseconds a, Picoseconds b);

/// @return the exact time when all frames follow @p path in order
Picoseconds GetTrainTime(const FrameTrain& train, const PathProfile& path);

/**
 * @return a lower bound when frames share only the first link, and may overtake each other
 * @param train the frames
 * @param path at each step, no slower than any link that a frame may take
 * @param sharesLastLink whether they also share the last link
 */
Picoseconds GetSprayedTrainTime(const FrameTrain& train,
                                const PathProfile& path,
                                bool sharesLastLink);

/**
 * @return a lower bound when at one step all frames must share @p rate
 * @param train the frames
 * @param path at each step, no slower than any link that a frame may take
 * @param step an index into the path's links
 * @param rate the sum over the links that serve this step, in bits per second
 */
Picoseconds GetNarrowedTrainTime(const FrameTrain& train,
                                 const PathProfile& path,
                                 size_t step,
                                 double rate);

} // namespace ns3::rdma

#endif // RDMA_FRAME_TRAIN_H
