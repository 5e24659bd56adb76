// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-schedule-file.h"
#include "ns3/rdma-schedule-verifier.h"

using namespace ns3::rdma;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        const ScheduleFile file = ReadScheduleFile(path);
        const ScheduleNetwork network(FatCube(1, 2, 1));
        for (const CollectivePattern pattern : COLLECTIVE_PATTERNS)
        {
            AllowRefusal([&] { VerifySchedule({network, pattern}, file.schedule); });
        }
    });
}
