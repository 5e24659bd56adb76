// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TOOL_TEST_H
#define RDMA_TOOL_TEST_H

#include "rdma-test-support.h"

namespace ns3::rdma
{

/// Runs the tools of utils/ in a folder of its own, and reads their tables as a user would.
class ToolTest : public testing::Test
{
  protected:
    static std::string GetToolCommand(const std::string& name)
    {
        return "'" + GetSourcePath("utils/" + name) + "' ";
    }

    /// @return what @p script prints; it can use json, pd (pandas) and the tools' modules
    std::string RunPython(const std::string& script) const
    {
        m_folder.Write("check.py", "import json, pandas as pd\n" + script);
        const CommandResult result =
            m_folder.Run("PYTHONPATH='" + GetSourcePath("utils") + "' /usr/bin/python3 check.py");
        EXPECT_EQ(result.status, 0) << result.err;
        return result.out;
    }

    bool Exists(const std::string& name) const
    {
        return std::filesystem::exists(m_folder.GetPath(name));
    }

    TemporaryFolder m_folder;
};

} // namespace ns3::rdma

#endif // RDMA_TOOL_TEST_H
