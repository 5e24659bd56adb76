// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_STRICT_COMMAND_LINE_H
#define RDMA_STRICT_COMMAND_LINE_H

#include "rdma-attribute-defaults.h"

#include "ns3/command-line.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-program.h"

#include <set>
#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * ns-3's CommandLine, but with an InputError for an unknown option or a stray argument, and with
 * text that keeps its spaces. Use it within RunRefusingBadInput.
 */
class StrictCommandLine
{
  public:
    /// @param file the program's __FILE__ @param usage what --help says first
    StrictCommandLine(const std::string& file, const std::string& usage);

    /**
     * Add `--name=TEXT`.
     * @param value holds the default, and must live until Parse returns
     * @param implied what a bare `--name` stands for, if that is allowed
     */
    void AddText(const std::string& name,
                 const std::string& help,
                 std::string& value,
                 const std::string& implied = "");

    /// Add `--name`, which may also be given as `--name=true` or `--name=false`.
    void AddFlag(const std::string& name, const std::string& help, bool& value);

    /// Accept `--ns3::Class::Attribute=VALUE`, and append each to @p settings unchecked.
    void AddAttributes(AttributeSettings& settings);

    /// Like CommandLine::Parse, it ends the program after --help.
    void Parse(int argc, char* argv[]);

  private:
    CommandLine m_line;
    std::vector<std::string> m_names;
    std::set<std::string> m_flags;
    std::map<std::string, std::string> m_implied;
    AttributeSettings* m_attributes{nullptr};
};

/// @return the result of @p action, having put `--name` before any InputError
template <typename Action>
auto
WithOption(const std::string& name, Action action)
{
    return AtPlace("--" + name, action);
}

} // namespace ns3::rdma

#endif // RDMA_STRICT_COMMAND_LINE_H
