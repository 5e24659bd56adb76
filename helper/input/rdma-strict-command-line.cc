// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-strict-command-line.h"

#include "rdma-suggest.h"
#include "rdma-user-text.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-version.h"
#include "ns3/type-id.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

namespace ns3::rdma
{

namespace
{

void
CheckGroupName(const std::string& name)
{
    std::set<std::string> groups;
    for (uint16_t i = 0; i < TypeId::GetRegisteredN(); ++i)
    {
        groups.insert(TypeId::GetRegistered(i).GetGroupName());
    }
    if (!groups.count(name))
    {
        groups.erase("");
        throw InputError("there is no group " + QuoteInput(name) +
                         SuggestName(name, {groups.begin(), groups.end()}));
    }
}

} // namespace

StrictCommandLine::StrictCommandLine(const std::string& file, const std::string& usage)
    : m_line(file)
{
    m_line.Usage(usage);
}

void
StrictCommandLine::AddText(const std::string& name,
                           const std::string& help,
                           std::string& value,
                           const std::string& implied)
{
    const auto store = [&value](const std::string& text) {
        value = text;
        return true;
    };
    m_line.AddValue(name,
                    help,
                    MakeLambdaCallback<bool, OptionText<CommandLine>::Type>(store),
                    value);
    m_names.push_back("--" + name);
    m_implied["--" + name] = implied;
}

void
StrictCommandLine::AddFlag(const std::string& name, const std::string& help, bool& value)
{
    m_line.AddValue(name, help, value);
    m_names.push_back("--" + name);
    m_flags.insert("--" + name);
}

void
StrictCommandLine::AddAttributes(AttributeSettings& settings)
{
    m_attributes = &settings;
}

void
StrictCommandLine::Parse(int argc, char* argv[])
{
    static const std::set<std::string> help{"-h", "--help", "--PrintHelp"};
    static const std::set<std::string> ns3Options{"--version",
                                                  "--PrintAttributes",
                                                  "--PrintGlobals",
                                                  "--PrintGroup",
                                                  "--PrintGroups",
                                                  "--PrintTypeIds",
                                                  "--PrintVersion"};
    if (std::any_of(argv + 1, argv + argc, [](const char* word) { return help.count(word); }))
    {
        m_line.PrintHelp(std::cout);
        FlushStandardOutput();
        std::exit(0);
    }
    std::vector<std::string> passed{argv[0]};
    for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc))
    {
        const std::string name = argument.substr(0, argument.find('='));
        const std::string value =
            argument == name ? m_implied[name] : argument.substr(name.size() + 1);
        const bool isAttribute = m_attributes && name.rfind("--ns3::", 0) == 0;
        if (m_flags.count(name))
        {
            const bool on =
                argument == name || WithOption(name.substr(2), [&] { return ParseSwitch(value); });
            passed.push_back(name + (on ? "=true" : "=false"));
            continue;
        }
        if (!isAttribute && !ns3Options.count(name) &&
            std::find(m_names.begin(), m_names.end(), name) == m_names.end())
        {
            std::vector<std::string> known = m_names;
            known.emplace_back("--help");
            if (FindNearestName(name, {ns3Options.begin(), ns3Options.end()}))
            {
                known.insert(known.end(), ns3Options.begin(), ns3Options.end());
            }
            throw InputError("unknown option " + QuoteInput(argument) + SuggestName(name, known));
        }
        if (name == "--PrintAttributes")
        {
            CheckClassName(value); // ns-3 would abort.
        }
        if (name == "--PrintGroup")
        {
            CheckGroupName(value); // ns-3 would print an empty list.
        }
        if (value.empty() && !ns3Options.count(name))
        {
            throw InputError(name + " needs a value: write " + name + "=VALUE");
        }
        if (isAttribute)
        {
            m_attributes->emplace_back(name.substr(2), value);
        }
        else
        {
            passed.push_back(name + "=" + value);
        }
    }
    m_line.Parse(passed);
}

} // namespace ns3::rdma
