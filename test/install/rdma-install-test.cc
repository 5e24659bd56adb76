// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

/// The ways in which the module reaches a user. test/CMakeLists.txt writes what they compare with.
class Installation : public testing::Test
{
  protected:
    void SetUp() override
    {
        if (!std::filesystem::exists(m_build / "CMakeCache.txt"))
        {
            GTEST_SKIP() << "the tests are not in their CMake build folder";
        }
    }

    /// @return what @p command prints, in which $source and $build name those folders
    std::string Run(const std::string& command) const
    {
        const CommandResult result = m_folder.Run("source='" + GetSourcePath("") + "' build='" +
                                                  m_build.string() + "'; " + command);
        EXPECT_EQ(result.status, 0) << command << '\n' << result.out << result.err;
        return result.out;
    }

    const std::filesystem::path m_build =
        std::filesystem::read_symlink("/proc/self/exe").parent_path();
    TemporaryFolder m_folder;
};

TEST_F(Installation, WafAndCMakeBuildTheSameSources)
{
    const CommandResult waf =
        m_folder.RunOracle("list_waf_sources.py", "'" + GetSourcePath("") + "'");
    EXPECT_THAT(waf.out, HasSubstr("model/nic/rdma-nic.cc\n")) << waf.err;
    EXPECT_EQ(waf.out, Run(R"(cat "$build/rdma-sources.txt")"));
}

TEST_F(Installation, TheArchiveLacksOnlyTheRepositorysOwnFiles)
{
    if (!std::filesystem::exists(GetSourcePath(".git")))
    {
        GTEST_SKIP() << "the source is not a git checkout";
    }
    Run(R"(git -C "$source" archive --prefix=rdma/ -o "$PWD/rdma.tar" HEAD && tar xf rdma.tar)");
    EXPECT_EQ(Run(R"(git -C "$source" ls-tree -r --name-only HEAD |
                     while read -r file; do test -f "rdma/$file" || echo "$file"; done)"),
              ".ci/run\n.gitattributes\n.gitignore\n");
    EXPECT_THAT(Run("rdma/utils/run --help"), HasSubstr("rdma-sim"));
}

TEST_F(Installation, AnOutsideProjectLinksTheInstalledModule)
{
    Run(R"(cmake --install "$build" --prefix prefix)");
    EXPECT_THAT(Run("prefix/bin/ns*-rdma-incast*"), HasSubstr("ECN marks"));

    Run(R"(cp "$source/test/install/project/CMakeLists.txt" "$source"/examples/*.cc . &&
           cmake -C "$build/rdma-compiler.cmake" -DCMAKE_PREFIX_PATH="$PWD/prefix" -G Ninja -B out &&
           cmake --build out)");
    EXPECT_EQ(Run("out/incast"), m_folder.RunProgram("rdma-incast", "").out);
    EXPECT_EQ(std::filesystem::exists(m_folder.GetPath("out/own-reward")),
              std::filesystem::exists(GetProgramPath("rdma-own-reward")));
}

} // namespace

} // namespace ns3::rdma
