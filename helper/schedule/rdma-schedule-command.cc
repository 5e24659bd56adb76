// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-command.h"

#include "rdma-schedule-json.h"
#include "rdma-schedule-settings.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-make-schedule.h"
#include "ns3/rdma-schedule-verifier.h"
#include "ns3/rdma-spec.h"

#include <boost/algorithm/string/split.hpp>

namespace ns3::rdma
{

namespace
{

/// Refuse an option that would have no effect.
void
CheckCombination(const ScheduleCommand& command)
{
    const ScheduleSettings& settings = command.settings;
    const bool namesProblem = settings.topology || settings.root || command.verify;
    if (command.sweep &&
        (namesProblem || settings.ports || settings.collective || command.costTable))
    {
        throw InputError("--sweep takes no other option");
    }
    if (command.costTable && namesProblem)
    {
        throw InputError("--costTable takes only --ports, --collective and --maxLinks");
    }
    if (command.maxLinks && !command.costTable)
    {
        throw InputError("--maxLinks needs --costTable; a topology's links are its f");
    }
}

void
PrintCostTable(const ScheduleCommand& command, std::ostream& out)
{
    constexpr uint32_t MAX_TABLE_LINKS = 64;
    const uint32_t processors =
        ParseScheduleSetting("--costTable", *command.costTable, 2, MAX_ONE_TO_ALL_PROCESSORS);
    const uint32_t maxLinks =
        ParseScheduleSetting("--maxLinks", command.maxLinks.value_or("4"), 1, MAX_TABLE_LINKS);
    const std::string ports = command.settings.ports.value_or("1");
    std::vector<std::string> portModels;
    boost::split(portModels, ports, [](char character) { return character == ','; });
    std::vector patterns(COLLECTIVE_PATTERNS.begin(), COLLECTIVE_PATTERNS.end());
    if (command.settings.collective)
    {
        patterns = {ParseCollectivePattern(*command.settings.collective)};
    }
    WriteCostTableJson(out, CompareFatCubes(processors, maxLinks, portModels, patterns));
}

/// @return @p given, with what it leaves open taken from @p stated
ScheduleSettings
Complete(const ScheduleSettings& given, ScheduleSettings stated)
{
    if (given.topology && Spec(*given.topology).Has("ports"))
    {
        stated.ports.reset();
    }
    return {given.topology ? given.topology : stated.topology,
            given.ports ? given.ports : stated.ports,
            given.collective ? given.collective : stated.collective,
            given.root ? given.root : stated.root};
}

void
VerifyFile(const std::string& path, const ScheduleSettings& given, std::ostream& out)
{
    const ScheduleFile file = ReadScheduleFile(path);
    AtPlace(path, [&] {
        const ScheduleSettings settings = Complete(given, file.settings);
        if (!settings.collective)
        {
            throw InputError("it names no collective: add --collective=oab, oas, aab or aas");
        }
        const ScheduleProblem problem = MakeScheduleProblem(settings);
        VerifySchedule(problem, file.schedule);
        WriteScheduleJson(out, *settings.topology, problem, file.schedule, false);
    });
}

} // namespace

void
RunScheduleCommand(const ScheduleCommand& command, std::ostream& out)
{
    CheckCombination(command);
    if (command.sweep)
    {
        WriteScheduleSweepJson(out, SweepFatCubes(FatCube(5, 4, 4)));
    }
    else if (command.costTable)
    {
        PrintCostTable(command, out);
    }
    else if (command.verify)
    {
        VerifyFile(*command.verify, command.settings, out);
    }
    else
    {
        const ScheduleProblem problem = MakeScheduleProblem(command.settings);
        WriteScheduleJson(out,
                          *command.settings.topology,
                          problem,
                          MakeSchedule(problem),
                          !command.brief);
    }
}

} // namespace ns3::rdma
