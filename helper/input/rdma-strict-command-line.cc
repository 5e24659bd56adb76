// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-strict-command-line.h"

#include "rdma-quantity.h"
#include "rdma-suggest.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <iostream>

namespace ns3::rdma
{

StrictCommandLine::StrictCommandLine(const std::string& file, const std::string& usage)
    : m_line(file)
{
    m_line.Usage(usage);
}

void
StrictCommandLine::AddText(const std::string& name, const std::string& help, std::string& value)
{
    // The callback's signature differs between versions of ns-3, so it is left to be deduced.
    m_line.AddValue(name,
                    help,
                    {[&value](const std::string& text) {
                        value = text;
                        return true;
                    }},
                    value);
    m_names.push_back("--" + name);
}

void
StrictCommandLine::Parse(int argc, char* argv[])
{
    for (const std::string& argument : std::vector<std::string>(argv + 1, argv + argc))
    {
        const std::string name = argument.substr(0, argument.find('='));
        if (name == "--help" || name == "--version" || name.rfind("--Print", 0) == 0)
        {
            continue;
        }
        if (std::find(m_names.begin(), m_names.end(), name) == m_names.end())
        {
            throw InputError("unknown option " + QuoteInput(argument) + SuggestName(name, m_names));
        }
        if (argument.size() <= name.size() + 1)
        {
            throw InputError(name + " needs a value: write " + name + "=VALUE");
        }
    }
    m_line.Parse(argc, argv);
}

int
RunRefusingBadInput(const std::string& program, const std::function<void()>& body)
{
    try
    {
        body();
        if (std::cout.flush())
        {
            return 0;
        }
        std::cerr << program << ": standard output cannot be written\n";
    }
    catch (const InputError& error)
    {
        std::cerr << program << ": " << error.what() << '\n';
    }
    return 2;
}

} // namespace ns3::rdma
