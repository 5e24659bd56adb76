// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-drain-input.h"
#include "ns3/rdma-joined-specs.h"
#include "ns3/rdma-number-list.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-workload-spec.h"

using namespace ns3::rdma;

namespace
{

void
ParseQuantities(const std::string& text)
{
    AllowRefusal([&] {
        const Picoseconds time = ParseTime(text, SECOND);
        ExpectOfInput(time >= 0 && time <= LATEST, "a time is in range");
    });
    AllowRefusal([&] { ParseRate(text); });
    AllowRefusal([&] { ParseBytes(text); });
    AllowRefusal([&] { ParseBytes(text, 1 << 20); });
    AllowRefusal(
        [&] { ExpectOfInput(ParseInteger(text, 0, 1000) <= 1000, "a whole number is in range"); });
    AllowRefusal([&] { ExpectOfInput(ParseNumber(text, 0, 1) <= 1, "a number is in range"); });
}

/// A kind with a key of every type. It builds nothing, so a large number costs no time.
std::unique_ptr<FlowSource>
ReadEveryKey(const Spec& spec, const Topology&, int64_t)
{
    spec.GetInteger("n", 1, 1000, 1);
    spec.GetNumber("load", 0, 1, 0);
    spec.GetBytes("size", 0);
    spec.GetRate("rate", 0);
    spec.GetTime("time", 0);
    ParseHostList(spec.GetText("hosts", "0"), 64);
    ParseDrainSchedule(spec.GetText("drain", "0"));
    return nullptr;
}

const bool g_registered = WorkloadKinds().Add("every",
                                              "",
                                              {{"n", ""},
                                               {"load", ""},
                                               {"size", ""},
                                               {"rate", ""},
                                               {"time", ""},
                                               {"hosts", ""},
                                               {"drain", ""}},
                                              ReadEveryKey);

} // namespace

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const std::string text(data, data + size);
    ParseQuantities(text);
    AllowRefusal([&] {
        for (const std::string& part : SplitJoinedSpecs(text, WorkloadKinds()))
        {
            WorkloadKinds().Make(Spec(part), Topology(), 0);
        }
    });
    return 0;
}
