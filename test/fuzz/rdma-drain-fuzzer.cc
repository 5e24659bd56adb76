// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-drain-input.h"

using namespace ns3::rdma;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        const DrainSchedule drain = ReadDrainTrace(path);
        for (const Picoseconds start : {Picoseconds{0}, MILLISECOND, LATEST})
        {
            ExpectOfInput(drain.GetEnd(start, 4096) >= start, "a drain ends after it starts");
        }
    });
}
