// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-output-file.h"
#include "ns3/rdma-output-folder.h"

#include <csignal>
#include <sys/resource.h>

namespace ns3::rdma
{

namespace
{

namespace fs = std::filesystem;

/// While it lives, writes past the first 1,000 bytes of a file fail as they would on a full disk.
class SmallDisk
{
  public:
    SmallDisk()
        : m_handler(std::signal(SIGXFSZ, SIG_IGN))
    {
        getrlimit(RLIMIT_FSIZE, &m_limit);
        const rlimit small{1000, m_limit.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }

    ~SmallDisk()
    {
        setrlimit(RLIMIT_FSIZE, &m_limit);
        std::signal(SIGXFSZ, m_handler);
    }

  private:
    void (*m_handler)(int);
    rlimit m_limit;
};

TEST(OutputFile, WritesNumbersExactly)
{
    const TemporaryFolder folder;
    OutputFile file(folder.GetPath("a"));
    for (const Picoseconds time : {0L, 1L, 10L, 100L, 1000L, 20960L, 5007L, -500L, NEVER})
    {
        file << OutputFile::InNanoseconds{time} << ' ';
    }
    file << uint8_t{7} << ' ' << UINT64_MAX << ' ' << -3 << ' ' << 2.0 / 3;
    file.Close();
    EXPECT_EQ(folder.Read("a"),
              "0 0.001 0.01 0.1 1 20.96 5.007 -0.5 9223372036854775.807 "
              "7 18446744073709551615 -3 0.666667");
    EXPECT_THROW(file << 'x', std::logic_error);
}

TEST(OutputFile, LosesNothingAtTheEdgesOfItsBuffer)
{
    const TemporaryFolder folder;
    std::string expected(200001, 'x');
    {
        OutputFile file(folder.GetPath("a"));
        file << expected;
        for (int i = 0; i < 50000; ++i)
        {
            file << i << ", ";
            expected += std::to_string(i) + ", ";
        }
    }
    EXPECT_TRUE(folder.Read("a") == expected);
}

TEST(OutputFile, RefusesABadPathAtOnce)
{
    const TemporaryFolder folder;
    EXPECT_REFUSED(OutputFile(folder.GetPath("no/a")), "no/a: cannot write this file: No such");
}

TEST(OutputFile, AFailedWriteIsAnErrorAndLeavesNoShortFile)
{
    const TemporaryFolder folder;
    for (const size_t bytes : {2000, 200000})
    {
        std::string message;
        try
        {
            const SmallDisk disk;
            OutputFile file(folder.GetPath("a"));
            (file << std::string(bytes, 'x')).Close();
        }
        catch (const InputError& error)
        {
            message = error.what();
        }
        EXPECT_THAT(message, testing::HasSubstr("a: writing failed: File too large"));
        EXPECT_FALSE(fs::exists(folder.GetPath("a")));
    }
}

TEST(OutputFolder, RemovesEarlierResultsAndNothingElse)
{
    const TemporaryFolder folder;
    for (const std::string name :
         {"flows.csv", "qlen.txt", "n-1.pcap", "my.pcap", "flows.csv.old", "sub/fct.txt"})
    {
        folder.Write("out/" + name, "old");
    }
    const OutputFolder out(folder.GetPath("out"), {}, {}, {"n-*.pcap"});
    EXPECT_EQ(folder.Run("find out -type f | sort").out,
              "out/flows.csv.old\nout/my.pcap\nout/sub/fct.txt\n");
    EXPECT_EQ(out.GetPath("x"), folder.GetPath("out/x"));
}

TEST(OutputFolder, IsCreatedWithItsParents)
{
    const TemporaryFolder folder;
    const OutputFolder out(folder.GetPath("a/b/"), {}, {folder.GetPath("a/b/fct.txt")});
    EXPECT_TRUE(fs::is_directory(folder.GetPath("a/b")));
    EXPECT_REFUSED(OutputFolder(folder.Write("file", "")), "file: cannot write here");
}

TEST(OutputFolder, RefusesBeforeItRemovesAnything)
{
    const TemporaryFolder folder;
    const std::string out = folder.GetPath("out");
    folder.Write("out/summary.json", "old");
    folder.Write("out/flows.csv", "input");
    const std::string input = folder.Write("in.txt", "input");
    fs::create_symlink(input, folder.GetPath("soft"));
    fs::create_hard_link(input, folder.GetPath("hard"));

    EXPECT_REFUSED(OutputFolder(out, {out + "/../out/flows.csv"}), "would replace the input");
    for (const char* name : {"in.txt", "soft", "hard"})
    {
        EXPECT_REFUSED(OutputFolder(out, {input}, {folder.GetPath(name)}),
                       "would replace the input");
    }
    EXPECT_REFUSED(OutputFolder("", {input}, {input}), "would replace the input");
    EXPECT_REFUSED(OutputFolder(out, {}, {out + "/x", out + "/./x"}), "two outputs");
    EXPECT_REFUSED(OutputFolder(out, {}, {out + "/flows.csv"}), "two outputs");
    EXPECT_REFUSED(OutputFolder(out, {}, {out + "/no/x"}), "no/x: cannot write here");
    EXPECT_REFUSED(OutputFolder(out, {}, {input + "/x"}), "in.txt/x: cannot write here");
    fs::create_directory(out + "/rates.csv");
    EXPECT_REFUSED(OutputFolder{out}, "rates.csv: a folder is in the way");

    EXPECT_EQ(folder.Read("out/summary.json"), "old");
    EXPECT_EQ(folder.Read("out/flows.csv"), "input");
    EXPECT_NO_THROW(OutputFolder("", {"/dev/null"}, {"/dev/null", "/dev/null"}));
}

} // namespace

} // namespace ns3::rdma
