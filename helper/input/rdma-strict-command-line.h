// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_STRICT_COMMAND_LINE_H
#define RDMA_STRICT_COMMAND_LINE_H

#include "ns3/command-line.h"

#include <functional>
#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * ns-3's CommandLine, but with an InputError for an unknown option or a stray argument, and with
 * text that keeps its spaces.
 */
class StrictCommandLine
{
  public:
    /// @param file the program's __FILE__ @param usage what --help says first
    StrictCommandLine(const std::string& file, const std::string& usage);

    /// Add `--name=TEXT`. @param value holds the default, and must live until Parse returns
    void AddText(const std::string& name, const std::string& help, std::string& value);

    /// Like CommandLine::Parse, it ends the program after --help.
    void Parse(int argc, char* argv[]);

  private:
    CommandLine m_line;
    std::vector<std::string> m_names;
};

/// @return the exit status of a program's @p body: 2, with a message, after an InputError
int RunRefusingBadInput(const std::string& program, const std::function<void()>& body);

} // namespace ns3::rdma

#endif // RDMA_STRICT_COMMAND_LINE_H
