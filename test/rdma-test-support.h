// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TEST_SUPPORT_H
#define RDMA_TEST_SUPPORT_H

#include "ns3/rdma-error.h"

#include <filesystem>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <string>

/// Expect that @p statement throws an InputError whose message contains @p text.
#define EXPECT_REFUSED(statement, text)                                                            \
    EXPECT_THAT([&] { statement; },                                                                \
                testing::ThrowsMessage<ns3::rdma::InputError>(testing::HasSubstr(text)))

namespace ns3::rdma
{

/// What a command did.
struct CommandResult
{
    int status;
    std::string out;
    std::string err;
};

/// A folder for a test's files, removed with it.
class TemporaryFolder
{
  public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    std::string GetPath(const std::string& name = "") const;
    /// @return the path of the file written
    std::string Write(const std::string& name, const std::string& text) const;
    std::string Read(const std::string& name) const;

    /// Run a shell command in this folder.
    CommandResult Run(const std::string& command) const;
    /// Run one of the module's programs in this folder.
    CommandResult RunProgram(const std::string& name, const std::string& arguments) const;
    /// Like RunProgram, but send SIGTERM once the program catches it and the command @p ready
    /// succeeds.
    CommandResult InterruptProgram(const std::string& name,
                                   const std::string& arguments,
                                   const std::string& ready = "true") const;
    /// Run a script of test/oracles in this folder, with the system's Python and its packages.
    CommandResult RunOracle(const std::string& script, const std::string& arguments) const;

  private:
    std::filesystem::path m_path;
};

/// @return the path of one of the module's programs
std::string GetProgramPath(const std::string& name);

/// @return the path of a file of the module's source
std::string GetSourcePath(const std::string& name);

} // namespace ns3::rdma

#endif // RDMA_TEST_SUPPORT_H
