// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"

#include <map>

namespace ns3::rdma
{

namespace
{

using testing::HasSubstr;

/// What all programs owe their users, whatever their job.
class EveryProgram : public testing::Test
{
  protected:
    /// @param limit options of the shell's ulimit
    CommandResult RunLimited(const std::string& limit,
                             const std::string& name,
                             const std::string& arguments)
    {
        return m_folder.Run("ulimit " + limit + "; '" + GetProgramPath(name) + "' " + arguments);
    }

    std::string List() const
    {
        return m_folder.Run("LC_ALL=C ls out | xargs").out;
    }

    TemporaryFolder m_folder;
};

TEST_F(EveryProgram, SaysWhatItDoesAndRefusesAnUnknownOption)
{
    for (const auto& source : std::filesystem::directory_iterator(GetSourcePath("examples")))
    {
        const std::string name = source.path().stem();
        SCOPED_TRACE(name);
        // Those that learn are not built without libtorch.
        if (source.path().extension() == ".cc" && std::filesystem::exists(GetProgramPath(name)))
        {
            const CommandResult help = m_folder.RunProgram(name, "--help");
            EXPECT_EQ(help.status, 0);
            EXPECT_THAT(help.out, testing::ContainsRegex("Arguments.\n\n[A-Z][a-z]+ [a-z0-9]"));
            const CommandResult misspelt = m_folder.RunProgram(name, "--hlep");
            EXPECT_EQ(misspelt.status, 2);
            EXPECT_THAT(misspelt.err, HasSubstr("did you mean '--help'"));
        }
    }
    EXPECT_EQ(m_folder.RunProgram("rdma-sim", "-h").out,
              m_folder.RunProgram("rdma-sim", "--help").out);
}

TEST_F(EveryProgram, GivesOneDefaultForAnOption)
{
    EXPECT_THAT(m_folder.RunProgram("rdma-sim", "--help").out, HasSubstr("SPEC (star:hosts=17)\n"));
    EXPECT_THAT(m_folder.RunProgram("rdma-verbs", "--help").out, HasSubstr("SPEC [leafspine:"));
    EXPECT_THAT(m_folder.RunProgram("rdma-own-algorithm", "--help").out,
                HasSubstr("timely [Halving]"));
}

TEST_F(EveryProgram, SuggestsTheNearestName)
{
    for (const auto& [argument, nearest] : std::map<std::string, std::string>{
             {"--pcap=host", "hosts"},
             {"--ns3::rdma::Nic::CongestionControl=ns3::rdma::Hpc", "ns3::rdma::Hpcc"},
             {"--PrintGroup=rdma", "Rdma"},
             {"--PrintAtributes=x", "--PrintAttributes"},
             {"--PrintAttributes=ns3::rdma::Nik", "ns3::rdma::Nic"}})
    {
        EXPECT_THAT(m_folder.RunProgram("rdma-sim", argument),
                    IsRefusal("did you mean '" + nearest + "'"));
    }
    m_folder.Write("job.txt", "id src dst bytes aftre\n1 0 1 5\n");
    EXPECT_THAT(m_folder.RunProgram("rdma-sim", "--workload=transfers:file=job.txt"),
                IsRefusal("did you mean 'after'"));
    EXPECT_THAT(m_folder.RunProgram("rdma-wormhole", "--pattern=tronado"),
                IsRefusal("did you mean 'tornado'"));
    EXPECT_THAT(m_folder.Run("'" + GetSourcePath("utils/run") + "' rdma-sin").err,
                HasSubstr("did you mean rdma-sim?"));
    EXPECT_THAT(m_folder.Run("'" + GetSourcePath("utils/fuzz") + "' 1 flwos").err,
                HasSubstr("did you mean flows?"));
}

TEST_F(EveryProgram, AlsoEveryScriptGivesItsUsage)
{
    namespace fs = std::filesystem;
    for (const auto& script : fs::directory_iterator(GetSourcePath("utils")))
    {
        if (script.is_regular_file() &&
            (script.status().permissions() & fs::perms::owner_exec) != fs::perms::none)
        {
            const CommandResult help =
                m_folder.Run("timeout 60 '" + script.path().string() + "' --help");
            EXPECT_EQ(help.status, 0) << script;
            EXPECT_THAT(help.out, testing::StartsWith("usage: ")) << script;
        }
    }
}

TEST_F(EveryProgram, KeepsAnInterruptedTableUnderANameThatSaysSo)
{
    EXPECT_EQ(m_folder.InterruptProgram("rdma-wormhole", "--out=out --messages=1e9").status, 130);
    EXPECT_EQ(List(), "curve.partial.csv\n");
    ASSERT_EQ(m_folder.RunProgram("rdma-wormhole", "--out=out --only=classical --rate=1e-4").status,
              0);
    EXPECT_EQ(List(), "curve.csv summary.json\n");

    EXPECT_EQ(m_folder.InterruptProgram("rdma-endpoint", "--out=out", "grep -q 32KB .out").status,
              130);
    EXPECT_EQ(List(), "endpoint-1.partial.csv loss-free.partial.csv\n");
    EXPECT_THAT(m_folder.Read("out/endpoint-1.partial.csv"), HasSubstr("\ndrop,32000,"));

    EXPECT_THAT(m_folder.InterruptProgram("rdma-overlay", "--workload=incast:size=1000GB").out,
                HasSubstr("\"partial\": true"));
    EXPECT_EQ(m_folder.InterruptProgram("rdma-compare-topologies", "--hosts=1024").status, 130);
}

TEST_F(EveryProgram, FailsOnAFullDisk)
{
    const CommandResult table =
        RunLimited("-f 1", "rdma-sim", "--workload=incast:size=1,repeat=9 --out=out");
    EXPECT_EQ(table.status, 2);
    EXPECT_THAT(table.err, HasSubstr("flows.csv: writing failed"));
    EXPECT_EQ(List(), "\n");

    EXPECT_THAT(
        RunLimited("-f 16", "rdma-sim", "--workload=incast:size=50KB --pcap=1,2 --out=out").err,
        HasSubstr("the capture could not be written in full"));
    EXPECT_EQ(List(), "flows.csv\n");

    const CommandResult figure = RunLimited("-f 16", "rdma-wormhole", "--only=classical --out=out");
    EXPECT_EQ(figure.status, 2);
    EXPECT_EQ(List(), "curve.csv summary.json\n");

    EXPECT_EQ(m_folder.RunProgram("rdma-sim", "--help >/dev/full").status, 2);
    EXPECT_EQ(m_folder.RunProgram("rdma-incast", ">/dev/full").status, 2);
}

// AddressSanitizer reserves terabytes of addresses.
#ifndef __SANITIZE_ADDRESS__
TEST_F(EveryProgram, RefusesWhatIsTooLargeInLittleTimeAndMemory)
{
    for (const auto& [arguments, cause] : std::map<std::string, std::string>{
             {"--topology=fattree:k=64 --workload=alltoall", "the limit is 100000000"},
             {"--topology=bmg:n=500000 --workload=incast", "not enough memory"}})
    {
        EXPECT_THAT(RunLimited("-t 2; ulimit -v 300000", "rdma-sim", arguments), IsRefusal(cause));
    }
}
#endif

} // namespace

} // namespace ns3::rdma
