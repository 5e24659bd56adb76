// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/command-line.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-schedule-command.h"
#include "ns3/rdma-suggest.h"

#include <algorithm>
#include <iostream>

using namespace ns3;
using namespace ns3::rdma;

namespace
{

bool
Store(std::optional<std::string>* option, const std::string& value)
{
    *option = value;
    return true;
}

/// Refuse here what CommandLine would ignore, or end with exit status 1.
void
CheckArgument(const std::string& argument, const std::vector<std::string>& names)
{
    const std::string name = argument.substr(0, argument.find('='));
    const bool isNs3s = name == "--help" || name == "--version" || name.rfind("--Print", 0) == 0;
    if (!isNs3s && std::find(names.begin(), names.end(), name) == names.end())
    {
        throw InputError("unknown option " + QuoteInput(name) + SuggestName(name, names));
    }
    if ((name == "--sweep" || name == "--brief") && name != argument)
    {
        throw InputError(name + " takes no value");
    }
}

ScheduleCommand
ParseCommand(int argc, char* argv[])
{
    ScheduleCommand command;
    CommandLine line(__FILE__);
    line.Usage("Print a collective's lower bound on steps, and a verified schedule, as JSON.");
    std::vector<std::string> names{"--brief", "--sweep"};
    auto add = [&](const std::string& name, const char* help, std::optional<std::string>& option) {
        line.AddValue(name, help, MakeBoundCallback(&Store, &option));
        names.push_back("--" + name);
    };
    ScheduleSettings& settings = command.settings;
    add("topology", "fatcube:d=D,m=M,f=F, hypercube:n=N or bmg:n=N", settings.topology);
    add("collective",
        "oab (broadcast, the default), oas (scatter), aab (all-gather) or aas (all-to-all)",
        settings.collective);
    add("ports",
        "blocks that a processor sends and receives in a step, or all (the topology's, or 1)",
        settings.ports);
    add("root", "the processor that starts oab and oas (0)", settings.root);
    line.AddValue("brief", "leave out the list of steps", command.brief);
    add("verify",
        "check this JSON file; the options above override what it states",
        command.verify);
    add("costTable",
        "compare the fat cubes of this many processors; --ports may list several, as 1,2,all",
        command.costTable);
    add("maxLinks", "the largest f in the cost table (4)", command.maxLinks);
    line.AddValue("sweep", "schedule every case with d <= 5, m <= 4 and f <= 4", command.sweep);
    for (int i = 1; i < argc; ++i)
    {
        CheckArgument(argv[i], names);
    }
    line.Parse(argc, argv);
    return command;
}

} // namespace

int
main(int argc, char* argv[])
{
    try
    {
        RunScheduleCommand(ParseCommand(argc, argv), std::cout);
        if (!std::cout.flush())
        {
            throw InputError("standard output cannot be written");
        }
        return 0;
    }
    catch (const InputError& error)
    {
        std::cerr << "rdma-schedule: " << error.what() << '\n';
        return 2;
    }
}
