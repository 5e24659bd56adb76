// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include <cstdlib>
#include <fstream>
#include <sys/wait.h>
#include <system_error>

namespace ns3::rdma
{

namespace
{

/// RapidCheck reads its seed from the environment, and would otherwise draw a new one each run.
const int g_seeded = setenv("RC_PARAMS", "seed=1", 0);

} // namespace

TemporaryFolder::TemporaryFolder()
{
    std::string pattern = std::filesystem::temp_directory_path() / "rdma-test-XXXXXX";
    if (!mkdtemp(pattern.data()))
    {
        throw std::system_error(errno, std::generic_category(), pattern);
    }
    m_path = pattern;
}

TemporaryFolder::~TemporaryFolder()
{
    std::filesystem::remove_all(m_path);
}

std::string
TemporaryFolder::GetPath(const std::string& name) const
{
    return m_path / name;
}

std::string
TemporaryFolder::Write(const std::string& name, const std::string& text) const
{
    std::filesystem::create_directories((m_path / name).parent_path());
    std::ofstream(m_path / name, std::ios::binary) << text;
    return GetPath(name);
}

std::string
TemporaryFolder::Read(const std::string& name) const
{
    std::ifstream file(m_path / name, std::ios::binary);
    EXPECT_TRUE(file.is_open()) << name << " is missing";
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

CommandResult
TemporaryFolder::Run(const std::string& command) const
{
    const std::string line = "cd '" + GetPath() + "' && (" + command + ") >.out 2>.err </dev/null";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, Read(".out"), Read(".err")};
}

CommandResult
TemporaryFolder::RunProgram(const std::string& name, const std::string& arguments) const
{
    return Run("'" + GetProgramPath(name) + "' " + arguments);
}

CommandResult
TemporaryFolder::InterruptProgram(const std::string& name,
                                  const std::string& arguments,
                                  const std::string& ready) const
{
    // Twice, as timeout does.
    return RunProgram(
        name,
        arguments + " & until ! kill -0 $! || { grep -qs 'SigCgt:.*4...$' /proc/$!/status && " +
            ready + "; }; do sleep 0.05; done; kill $!; sleep 0.01; kill $! 2>/dev/null; wait $!");
}

CommandResult
TemporaryFolder::RunOracle(const std::string& script, const std::string& arguments) const
{
    return Run("/usr/bin/python3 '" + GetSourcePath("test/oracles/" + script) + "' " + arguments);
}

std::string
GetProgramPath(const std::string& name)
{
    return RDMA_PROGRAM_PREFIX + name + RDMA_PROGRAM_SUFFIX;
}

std::string
GetSourcePath(const std::string& name)
{
    return RDMA_SOURCE_DIR "/" + name;
}

} // namespace ns3::rdma
