// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/rdma-schedule-command.h"
#include "ns3/rdma-strict-command-line.h"

#include <iostream>

using namespace ns3::rdma;

namespace
{

struct TextOption
{
    const char* name;
    const char* help;
    std::optional<std::string>& setting;
    std::string text{};
};

ScheduleCommand
ParseCommand(int argc, char* argv[])
{
    ScheduleCommand command;
    ScheduleSettings& settings = command.settings;
    TextOption options[] = {
        {"topology", "fatcube:d=D,m=M,f=F, hypercube:n=N or bmg:n=N", settings.topology},
        {"collective",
         "oab (broadcast, the default), oas (scatter), aab (all-gather) or aas (all-to-all)",
         settings.collective},
        {"ports",
         "blocks that a processor sends and receives in a step, or all (the topology's, or 1)",
         settings.ports},
        {"root", "the processor that starts oab and oas (0)", settings.root},
        {"verify", "check this JSON file; the options above override it", command.verify},
        {"costTable",
         "compare the fat cubes of this many processors; --ports may list several, as 1,2,all",
         command.costTable},
        {"maxLinks", "the largest f in the cost table (4)", command.maxLinks}};
    StrictCommandLine line(
        __FILE__,
        "Print a collective's lower bound on steps, and a verified schedule, as JSON.");
    for (TextOption& option : options)
    {
        line.AddText(option.name, option.help, option.text);
    }
    line.AddFlag("brief", "leave out the list of steps", command.brief);
    line.AddFlag("sweep", "schedule every case with d <= 5, m <= 4 and f <= 4", command.sweep);
    line.Parse(argc, argv);
    for (const TextOption& option : options)
    {
        if (!option.text.empty())
        {
            option.setting = option.text;
        }
    }
    return command;
}

} // namespace

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-schedule",
                               [&] { RunScheduleCommand(ParseCommand(argc, argv), std::cout); });
}
