// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-size-distribution-file.h"

using namespace ns3::rdma;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        const SizeDistribution sizes = ReadSizeDistributionFile(path);
        uint64_t last = 1;
        for (const double probability : {0.0, 1e-9, 0.5, 0.99, 1.0})
        {
            const uint64_t bytes = sizes.GetQuantile(probability);
            ExpectOfInput(bytes >= last && bytes <= INT64_MAX, "quantiles are sizes, and rise");
            last = bytes;
        }
    });
}
