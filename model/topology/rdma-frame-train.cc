// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-frame-train.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

Picoseconds
Repeat(uint64_t count, Picoseconds each)
{
    Picoseconds product = 0;
    return __builtin_mul_overflow(count, each, &product) ? NEVER : product;
}

uint32_t
GetSize(const FrameTrain& train, uint64_t frame)
{
    if (frame == 0)
    {
        return train.firstSize;
    }
    return frame + 1 == train.count ? train.lastSize : train.middleSize;
}

/// @return the time that one link spends on the frames from @p begin up to @p end
Picoseconds
GetBusyTime(const FrameTrain& train, uint64_t begin, uint64_t end, double byteTime)
{
    const auto timeOf = [&](uint64_t frame) {
        return SerializationTime(GetSize(train, frame), byteTime);
    };
    if (end - begin == 1)
    {
        return timeOf(begin);
    }
    return SaturatingSum(timeOf(begin) + timeOf(end - 1),
                         Repeat(end - begin - 2, timeOf(begin + 1)));
}

/// @return the time that one frame spends being sent on the links from @p begin up to @p end
Picoseconds
GetRelayTime(uint32_t size, const PathProfile& path, size_t begin, size_t end)
{
    Picoseconds time = 0;
    for (size_t link = begin; link < end; ++link)
    {
        time = SaturatingSum(time, SerializationTime(size, path.byteTimes[link]));
    }
    return time;
}

} // namespace

Picoseconds
SaturatingSum(Picoseconds a, Picoseconds b)
{
    return a > NEVER - b ? NEVER : a + b;
}

Picoseconds
GetTrainTime(const FrameTrain& train, const PathProfile& path)
{
    // When the first, second, last but one and last frames have left the link in hand. Between
    // the second and the last but one, the longest chain of waits stays on a single link.
    Picoseconds first = 0;
    Picoseconds second = 0;
    Picoseconds lastButOne = 0;
    Picoseconds last = 0;
    for (double byteTime : path.byteTimes)
    {
        first = SaturatingSum(first, SerializationTime(train.firstSize, byteTime));
        if (train.count > 2)
        {
            const Picoseconds middle = SerializationTime(train.middleSize, byteTime);
            second = SaturatingSum(std::max(first, second), middle);
            lastButOne = std::max(SaturatingSum(second, Repeat(train.count - 3, middle)),
                                  SaturatingSum(lastButOne, middle));
        }
        last = SaturatingSum(std::max({first, lastButOne, last}),
                             SerializationTime(train.lastSize, byteTime));
    }
    return SaturatingSum(train.count == 1 ? first : last, path.delay);
}

Picoseconds
GetSprayedTrainTime(const FrameTrain& train, const PathProfile& path, bool sharesLastLink)
{
    const size_t links = path.byteTimes.size();
    const bool queuesAtEnd = sharesLastLink && links > 1;
    const auto earliest = [&](uint64_t frame) {
        return SaturatingSum(
            GetBusyTime(train, 0, frame + 1, path.byteTimes.front()),
            GetRelayTime(GetSize(train, frame), path, 1, queuesAtEnd ? links - 1 : links));
    };
    // The last link sends any run of frames after the earliest of them has reached it. Middle
    // frames come evenly spaced, so the runs that matter begin and end near the train's ends.
    const uint64_t last = train.count - 1;
    const uint64_t second = std::min<uint64_t>(1, last);
    const uint64_t marks[] = {0, second, std::max(second, last - second), last};
    Picoseconds time = 0;
    Picoseconds ready[std::size(marks)];
    for (size_t end = 0; end < std::size(marks); ++end)
    {
        ready[end] = earliest(marks[end]);
        for (size_t begin = 0; begin <= end; ++begin)
        {
            const Picoseconds busy =
                queuesAtEnd
                    ? GetBusyTime(train, marks[begin], marks[end] + 1, path.byteTimes.back())
                    : 0;
            time = std::max(time,
                            SaturatingSum(*std::min_element(ready + begin, ready + end + 1), busy));
        }
    }
    return SaturatingSum(time, path.delay);
}

Picoseconds
GetNarrowedTrainTime(const FrameTrain& train, const PathProfile& path, size_t step, double rate)
{
    const uint64_t last = train.count - 1;
    const uint32_t smallest =
        std::min({train.firstSize, GetSize(train, last / 2), GetSize(train, last)});
    const double bytes = train.count == 1 ? train.firstSize
                                          : double(train.count - 2) * train.middleSize +
                                                train.firstSize + train.lastSize;
    // Each frame's SerializationTime may fall short of the exact product by this much.
    constexpr double ROUNDING = 1e-6;
    const double busy =
        std::max(0.0, bytes * ByteTime(rate) * (1 - 1e-12) - ROUNDING * double(train.count));
    if (busy >= double(NEVER))
    {
        return NEVER;
    }
    const Picoseconds elsewhere =
        SaturatingSum(GetRelayTime(smallest, path, 0, step),
                      GetRelayTime(smallest, path, step + 1, path.byteTimes.size()));
    return SaturatingSum(SaturatingSum(static_cast<Picoseconds>(busy), elsewhere), path.delay);
}

} // namespace ns3::rdma
