// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-endpoint-study.h"

#include "rdma-endpoint-trial.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-line-chart.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-readable-text.h"
#include "ns3/rdma-strict-command-line.h"

#include <boost/algorithm/string.hpp>
#include <iomanip>

namespace ns3::rdma
{

namespace
{

struct Scheme
{
    const char* name;
    const char* response;
    bool selectiveRepeat;
    const char* cc; ///< Null for the fabric's.
};

const std::array<Scheme, 6> SCHEMES{{{"drop", "drop", false, nullptr},
                                     {"drop+selective", "drop", true, nullptr},
                                     {"drop+aimd", "drop", false, "aimd"},
                                     {"rnr", "rnr", false, nullptr},
                                     {"pfc", "pfc", false, nullptr},
                                     {"dupack", "dupack", false, nullptr}}};

template <typename Parser>
std::vector<uint64_t>
ParseList(const std::string& option, const std::string& list, Parser parse)
{
    std::vector<std::string> items;
    std::vector<uint64_t> values;
    for (const std::string& item : boost::split(items, list, boost::is_any_of(",")))
    {
        values.push_back(WithOption(option, [&] { return parse(item); }));
    }
    return values;
}

void
PrintRow(std::ostream& os, const std::vector<std::string>& cells)
{
    os << std::left << std::setw(16) << cells.front() << std::right;
    for (size_t i = 1; i < cells.size(); ++i)
    {
        os << std::setw(11) << cells[i];
    }
    os << std::endl;
}

void
RunScheme(const Scheme& scheme,
          EndpointTrial trial,
          const std::vector<uint64_t>& queues,
          std::ostream& os,
          OutputFile& csv)
{
    trial.response = scheme.response;
    trial.selectiveRepeat = scheme.selectiveRepeat;
    trial.cc = scheme.cc ? scheme.cc : trial.cc;
    for (const uint64_t queue : queues)
    {
        trial.queueBytes = queue;
        try
        {
            const EndpointTrial::Result result = trial.Run();
            const double goodput = result.slowGoodput / trial.slowDrain;
            PrintRow(os,
                     {scheme.name,
                      FormatBytes(queue),
                      ToReadableCount(result.drops),
                      ToReadableCount(result.retransmissions),
                      ToReadableCount(result.pauseFrames),
                      ToReadableNumber(100 * goodput, 1) + "%",
                      ToReadableNumber(result.fairness, 3),
                      ToReadableNumber(result.recoveryRtts, 0)});
            csv << scheme.name << ',' << queue << ',' << result.drops << ','
                << result.retransmissions << ',' << result.pauseFrames << ',' << goodput << ','
                << result.fairness << ',' << result.recoveryRtts << '\n';
        }
        catch (const InputError&)
        {
            PrintRow(os, {scheme.name, FormatBytes(queue), "too small"});
        }
    }
    const uint64_t smallest = trial.FindLossFreeQueue(1000000000);
    os << "  smallest queue with no loss: "
       << (smallest ? ToReadableCount(smallest / 1000) + " KB" : "over 1 GB") << '\n';
}

} // namespace

void
EndpointStudy::Run(std::ostream& os) const
{
    EndpointTrial trial;
    FabricHelper().SetCongestionControl(trial.cc = cc);
    trial.switches = WithOption("switches", [&] { return ParseInteger(switches, 1, 100); });
    trial.slowDrain = WithOption("drain", [&] { return ParseRate(drain); });
    trial.slowTime = WithOption("slowTime", [&] { return ParseTime(slowTime); });
    if (trial.slowDrain < GBPS / 1000 || trial.slowTime < 10 * MICROSECOND)
    {
        throw InputError("--drain must be at least 1Mbps, and --slowTime at least 10us");
    }
    const auto sizes =
        ParseList("queues", queues, [](const std::string& text) { return ParseBytes(text); });
    const auto counts = ParseList("senders", senders, [](const std::string& text) {
        return ParseInteger(text, 1, 10000);
    });
    const OutputFolder folder(out, {}, {}, {"endpoint-*.csv", "endpoint-*.png"});
    for (const uint64_t count : counts)
    {
        trial.senders = count;
        const std::string title = std::to_string(count) + (count == 1 ? " sender" : " senders") +
                                  " under " + cc + ", draining at " + FormatRate(trial.slowDrain) +
                                  " for " + FormatTime(trial.slowTime);
        const std::string stem = folder.GetPath("endpoint-" + std::to_string(count));
        OutputFile csv(stem + ".csv");
        csv << "scheme,queue_bytes,drops,retransmissions,pause_frames,goodput_share,jain,recovery_"
               "rtts\n";
        os << '\n' << title << '\n';
        PrintRow(os,
                 {"scheme", "queue", "drops", "resent", "pauses", "goodput", "Jain", "RTTs back"});
        for (const Scheme& scheme : SCHEMES)
        {
            RunScheme(scheme, trial, sizes, os, csv);
        }
        csv.Close();
        if (DrawLineChart(stem + ".csv",
                          stem + ".png",
                          {"--x=queue_bytes",
                           "--line=retransmissions",
                           "--group=scheme",
                           "--log=x",
                           "--title=" + title,
                           "--xlabel=Receive queue (bytes)",
                           "--ylabel=Packets sent again"}))
        {
            os << "Wrote " << stem << ".csv and .png\n";
        }
    }
}

} // namespace ns3::rdma
