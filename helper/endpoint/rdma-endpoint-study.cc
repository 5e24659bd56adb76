// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-endpoint-study.h"

#include "rdma-pacing-studies.h"

#include "ns3/rdma-fabric-helper.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-line-chart.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-readable-text.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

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

/// @return the smallest queue with no loss, or 0
uint64_t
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
        EndpointTrial::Result result{};
        try
        {
            result = trial.Run();
        }
        catch (const InputError&)
        {
            Interruption::Check();
            PrintRow(os, {scheme.name, FormatBytes(queue), "too small"});
            continue;
        }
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
        csv << scheme.name << ',' << queue << ',' << result.drops << ',' << result.retransmissions
            << ',' << result.pauseFrames << ',' << goodput << ',' << result.fairness << ','
            << result.recoveryRtts << '\n';
    }
    const uint64_t smallest = trial.FindLossFreeQueue(1000000000);
    os << "  smallest queue with no loss: "
       << (smallest ? ToReadableCount(smallest / 1000) + " KB" : "over 1 GB") << '\n';
    return smallest;
}

void
StudySchemes(const EndpointTrial& trial,
             const std::vector<uint64_t>& queues,
             std::ostream& os,
             const OutputFolder& folder,
             OutputFile& lossFree)
{
    const std::string count = std::to_string(trial.senders);
    const std::string title = count + (trial.senders == 1 ? " sender" : " senders") + " under " +
                              trial.cc + ", draining at " + FormatRate(trial.slowDrain) + " for " +
                              FormatTime(trial.slowTime);
    const std::string stem = folder.GetPath("endpoint-" + count);
    OutputFile csv(stem + ".csv");
    csv << "scheme,queue_bytes,drops,retransmissions,pause_frames,goodput_share,jain,"
           "recovery_rtts\n";
    os << '\n' << title << '\n';
    PrintRow(os, {"scheme", "queue", "drops", "resent", "pauses", "goodput", "Jain", "RTTs back"});
    for (const Scheme& scheme : SCHEMES)
    {
        const uint64_t smallest = RunScheme(scheme, trial, queues, os, csv);
        lossFree << scheme.name << ',' << count << ',' << (smallest ? std::to_string(smallest) : "")
                 << '\n';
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

/// @return one trial for each number of senders
std::vector<EndpointTrial>
ReadTrials(const EndpointStudy& study)
{
    EndpointTrial trial;
    FabricHelper().SetCongestionControl(trial.cc = study.cc);
    trial.switches = WithOption("switches", [&] { return ParseInteger(study.switches, 1, 100); });
    trial.slowDrain = WithOption("drain", [&] { return ParseRate(study.drain); });
    trial.slowTime = WithOption("slowTime", [&] { return ParseTime(study.slowTime); });
    if (trial.slowDrain < GBPS / 1000 || trial.slowTime < 10 * MICROSECOND)
    {
        throw InputError("--drain must be at least 1Mbps, and --slowTime at least 10us");
    }
    if (study.study == "bystander" && trial.switches < 2)
    {
        throw InputError("a bystander shares the links between switches: add --switches=2");
    }
    std::vector<EndpointTrial> trials;
    const auto parse = [](const std::string& text) { return ParseInteger(text, 1, 10000); };
    for (const uint64_t count : ParseList("senders", study.senders, parse))
    {
        trial.senders = count;
        trials.push_back(trial);
    }
    return trials;
}

} // namespace

void
EndpointStudy::Run(std::ostream& os) const
{
    const std::vector<std::string> names{"schemes", "bound", "bystander"};
    if (std::find(names.begin(), names.end(), study) == names.end())
    {
        throw InputError("unknown study " + QuoteInput(study) + SuggestName(study, names));
    }
    if (study != "schemes" && queues != QUEUES)
    {
        throw InputError("--study=" + study + " chooses its own queue; leave out --queues");
    }
    const std::vector<EndpointTrial> trials = ReadTrials(*this);
    const auto sizes =
        ParseList("queues", queues, [](const std::string& text) { return ParseBytes(text); });
    const Interruption interruption;
    const OutputFolder folder(
        out,
        {},
        {},
        {"endpoint-*.csv", "endpoint-*.png", "loss-free.csv", "bound.csv", "bystander.csv"});
    if (study == "bound")
    {
        return StudyPacingBound(trials, os, folder.GetPath("bound.csv"));
    }
    if (study == "bystander")
    {
        return StudyBystander(trials, os, folder.GetPath("bystander.csv"));
    }
    OutputFile lossFree(folder.GetPath("loss-free.csv"));
    lossFree << "scheme,senders,queue_bytes\n";
    for (const EndpointTrial& trial : trials)
    {
        StudySchemes(trial, sizes, os, folder, lossFree);
    }
    lossFree.Close();
}

} // namespace ns3::rdma
