// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-line-chart.h"

#include "ns3/rdma-error.h"
#include "ns3/system-path.h"

#include <filesystem>
#include <iostream>
#include <spawn.h>
#include <sys/wait.h>

extern char** environ;

namespace ns3::rdma
{

namespace
{

namespace fs = std::filesystem;

// The script's exit statuses.
constexpr int NO_MATPLOTLIB = 3;
constexpr int NOT_WRITTEN = 4;
constexpr int NO_PYTHON = 127;

/// @return the script in the tree that this program was built in, or an empty path
fs::path
FindScript()
{
    for (fs::path folder = SystemPath::FindSelfDirectory(); folder.has_relative_path();
         folder = folder.parent_path())
    {
        for (const char* module : {"contrib/rdma", "src/rdma", "."})
        {
            std::error_code unreadable;
            if (fs::path script = folder / module / "utils/line_chart.py";
                fs::is_regular_file(script, unreadable))
            {
                return script;
            }
        }
    }
    return {};
}

/// @return the exit status of @p command, or -1 if it has none
int
Execute(std::vector<std::string> command)
{
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& argument : command)
    {
        arguments.push_back(argument.data());
    }
    arguments.push_back(nullptr);
    pid_t child = 0;
    if (posix_spawnp(&child, arguments[0], nullptr, nullptr, arguments.data(), environ) != 0)
    {
        return NO_PYTHON;
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

bool
Decline(const std::string& figure, const std::string& cause)
{
    std::cerr << "warning: " << figure << " was not drawn: " << cause << '\n';
    return false;
}

} // namespace

bool
DrawLineChart(const std::string& csv,
              const std::string& figure,
              const std::vector<std::string>& options)
{
    const fs::path script = FindScript();
    if (script.empty())
    {
        return Decline(figure, "utils/line_chart.py is not in the tree that holds this program");
    }
    // A virtual environment may hide the system's Python, which has the distribution's packages.
    for (const char* python : {"python3", "/usr/bin/python3"})
    {
        std::vector<std::string> command{python, script, "--quiet-if-missing"};
        command.insert(command.end(), options.begin(), options.end());
        command.insert(command.end(), {"--", csv, figure});
        const int status = Execute(command);
        if (std::error_code none; status != 0)
        {
            fs::remove(figure, none);
        }
        if (status == NOT_WRITTEN)
        {
            throw InputError(figure + ": writing failed; the tables are complete");
        }
        if (status != NO_MATPLOTLIB && status != NO_PYTHON)
        {
            return status == 0 || Decline(figure, script.string() + " failed");
        }
    }
    return Decline(figure,
                   "it needs Python 3 and matplotlib (apt-get install python3-matplotlib, or pip "
                   "install matplotlib)");
}

} // namespace ns3::rdma
