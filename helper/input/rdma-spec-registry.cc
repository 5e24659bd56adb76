// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-spec-registry.h"

#include "rdma-suggest.h"
#include "rdma-user-text.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

namespace ns3::rdma
{

namespace
{

std::string
MakeHelpLine(std::string term, const std::string& help)
{
    constexpr size_t HELP_COLUMN = 20;
    term.resize(std::max(HELP_COLUMN, term.size() + 2), ' ');
    return term + help + "\n";
}

bool
Exists(const std::string& path)
{
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

} // namespace

SpecCatalogue::SpecCatalogue(std::string noun)
    : m_noun(std::move(noun))
{
}

std::vector<std::string>
SpecCatalogue::GetNames() const
{
    std::vector<std::string> names;
    names.reserve(m_kinds.size());
    for (const auto& [name, kind] : m_kinds)
    {
        names.push_back(name);
    }
    return names;
}

std::string
SpecCatalogue::GetHelp() const
{
    std::string help;
    std::map<std::string, std::string> shown;
    for (const auto& [name, kind] : m_kinds)
    {
        help += MakeHelpLine("  " + name + (kind.takesPath ? ":PATH" : ""), kind.help);
        std::string shared;
        for (const SpecKey& key : kind.keys)
        {
            const std::string line = MakeHelpLine("      " + key.name + "=", key.help);
            // A key is not explained again while its name keeps the meaning last shown.
            if (std::exchange(shown[key.name], line) == line)
            {
                shared += (shared.empty() ? "" : ", ") + key.name + "=";
            }
            else
            {
                help += line;
            }
        }
        help += shared.empty() ? "" : "      " + shared + " as above\n";
    }
    return help;
}

std::vector<std::string>
SpecCatalogue::GetInputFiles(const Spec& spec) const
{
    const Kind& kind = Check(spec);
    std::vector<std::string> files;
    if (kind.takesPath && Exists(spec.GetArgument()))
    {
        files.push_back(spec.GetArgument());
    }
    for (const SpecKey& key : kind.keys)
    {
        if (key.isPath && Exists(spec.GetText(key.name, "")))
        {
            files.push_back(spec.GetText(key.name));
        }
    }
    return files;
}

void
SpecCatalogue::Describe(const std::string& name, Kind kind)
{
    if (!m_kinds.emplace(name, std::move(kind)).second)
    {
        throw std::logic_error("the " + m_noun + " '" + name + "' is registered twice");
    }
}

const SpecCatalogue::Kind&
SpecCatalogue::Check(const Spec& spec) const
{
    const std::string& name = spec.GetKind();
    const auto found = m_kinds.find(name);
    if (found == m_kinds.end())
    {
        const bool isPath =
            m_kinds.count("file") != 0 && name.find_first_of("./") != std::string::npos;
        spec.Refuse("there is no " + m_noun + " " + QuoteInput(name) +
                    (isPath ? "; to read a file, write file:PATH" : SuggestName(name, GetNames())));
    }
    const Kind& kind = found->second;
    if (!kind.takesPath)
    {
        std::vector<std::string> keys(kind.keys.size());
        std::transform(kind.keys.begin(), kind.keys.end(), keys.begin(), [](const SpecKey& key) {
            return key.name;
        });
        spec.CheckKeys(keys);
    }
    else if (spec.GetArgument().empty())
    {
        spec.Refuse("the path is missing: write " + name + ":PATH");
    }
    return kind;
}

} // namespace ns3::rdma
