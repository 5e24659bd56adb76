// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

namespace ns3::rdma
{

namespace
{

CommandResult
CheckPages(const TemporaryFolder& folder, const std::string& pages)
{
    return folder.Run("/usr/bin/python3 '" + GetSourcePath("test/manual/check_commands.py") +
                      "' '" + GetProgramPath("rdma-sim") + "' " + pages);
}

TEST(ManualCommands, AllRun)
{
    const CommandResult result =
        CheckPages(TemporaryFolder(), "'" + GetSourcePath("doc") + "'/*.rst");
    EXPECT_EQ(result.status, 0) << result.out << result.err;
    EXPECT_THAT(result.out, testing::HasSubstr("tutorial.rst"));
}

TEST(ManualCommands, AWrongOneIsFound)
{
    const TemporaryFolder folder;
    folder.Write("key.rst", "::\n\n  utils/run rdma-topo \\\n    --topology=star:host=3\n");
    folder.Write("output.rst", "::\n\n  $ utils/run rdma-schedule --topology=bmg:n=4\n  {}\n");
    folder.Write("option.rst", ".. check: options {}\n\n::\n\n  utils/run rdma-sim --see=1\n");
    folder.Write("code.rst", ".. code-block:: cpp\n\n  int i;\n");
    const CommandResult result = CheckPages(folder, "*.rst");
    EXPECT_EQ(result.status, 1);
    for (const std::string place : {"key.rst:3", "output.rst:3", "option.rst:5", "code.rst:3"})
    {
        EXPECT_THAT(result.out, testing::HasSubstr(place + " FAILED"));
    }
}

} // namespace

} // namespace ns3::rdma
