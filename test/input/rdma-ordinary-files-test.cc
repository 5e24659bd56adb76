// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

namespace ns3::rdma
{

namespace
{

/// A sample of test/fuzz, and a command that prints what a program makes of it as "$f".
struct Reading
{
    std::string sample;
    std::string program;
    std::string arguments;
    std::vector<std::string> ownEdits; ///< Commands that change only the form of this sample.
};

const std::string FLOWS = " --out=out >/dev/null && cat out/flows.csv";
const std::string COMMAS = "sed 's/ /,/g'";
const std::string SEMICOLONS = "sed 's/ /;/g'";
const std::string DECIMAL_COMMAS = "sed 's/ /;/g; s/\\([0-9]\\)\\.\\([0-9]\\)/\\1,\\2/g'";

const std::vector<std::string> EDITS{"sed 's/$/\\r/'",
                                     "printf '\\357\\273\\277'; cat",
                                     "tr ' ' '\\t'",
                                     "echo; sed G",
                                     "head -c -1",
                                     "echo '# 1 2'; sed 's/$/ # one \"note, of 2/; 2a// 3 4'",
                                     "cat; echo; echo 'Measured in May, on the 2 new racks.'",
                                     "echo 'Données of the second run'; echo ======; cat"};

class OrdinaryFiles : public testing::TestWithParam<Reading>
{
  protected:
    std::string Read(const std::string& edit, const std::string& name)
    {
        const Reading& reading = GetParam();
        const std::string samples = "'" + GetSourcePath("test/fuzz/samples/") + "'";
        const CommandResult result =
            m_folder.Run("cp " + samples + "topology/hpcc.txt topology.txt; cp " + samples +
                         "flows/hpcc.txt flows.txt; f='" + name + "'; (" + edit + ") <" + samples +
                         reading.sample + " >\"$f\"; '" + GetProgramPath(reading.program) + "' " +
                         reading.arguments);
        EXPECT_EQ(result.status, 0) << edit << ": " << result.err;
        return result.out;
    }

    TemporaryFolder m_folder;
};

TEST_P(OrdinaryFiles, GiveTheResultOfACleanOne)
{
    const std::string name = "mes données 1.txt";
    const std::string clean = Read("cat", "clean");
    ASSERT_GT(std::count(clean.begin(), clean.end(), '\n'), 1);
    for (const auto& edits : {EDITS, GetParam().ownEdits})
    {
        for (const std::string& edit : edits)
        {
            EXPECT_EQ(Read(edit, name), clean) << edit;
            EXPECT_TRUE(m_folder.Read(name) != m_folder.Read("clean"))
                << edit << " changes nothing";
        }
    }
}

INSTANTIATE_TEST_SUITE_P(
    EveryReader,
    OrdinaryFiles,
    testing::Values(
        Reading{"topology/hpcc.txt",
                "rdma-sim",
                "\"--topology=file:$f\" --workload=alltoall:size=10KB" + FLOWS,
                {COMMAS,
                 SEMICOLONS,
                 DECIMAL_COMMAS,
                 "sed '3ia b rate delay loss'",
                 "sed 's/Gbps/gbps/; s/s /S /2'",
                 "sed 's/100Gbps/1e11/; s/25Gbps/25 Gb\\/S/'"}},
        Reading{"flows/hpcc.txt",
                "rdma-sim",
                "--topology=file:topology.txt \"--workload=file:$f\"" + FLOWS,
                {COMMAS,
                 SEMICOLONS,
                 DECIMAL_COMMAS,
                 "sed '2isrc dst pg dport size start'",
                 "sed 's/1000000/1e6/; s/20000/20kb/'",
                 "sed '2{h;d};$G'"}},
        Reading{"sizes/percent.txt",
                "rdma-sim",
                "--topology=star:hosts=4 \"--workload=poisson:cdf=$f,time=50us\"" + FLOWS,
                {COMMAS,
                 SEMICOLONS,
                 DECIMAL_COMMAS,
                 "sed '1isize cdf'",
                 "sed 's/1000000/1e6/; s/20000/20kb/'"}},
        Reading{"config/hpcc.txt",
                "rdma-sim",
                "\"--hpccConfig=$f\"" + FLOWS + " && grep ns3:: out/summary.json",
                {COMMAS,
                 SEMICOLONS,
                 DECIMAL_COMMAS,
                 "sed '1ikey value'",
                 "sed 's/Mb/mb/; s/ 1000$/ 1e3/'"}},
        Reading{"drain/units.txt",
                "rdma-sim",
                "--topology=star:hosts=2 --workload=incast \"--endpoint=pfc:trace=$f\"" + FLOWS,
                {COMMAS,
                 SEMICOLONS,
                 DECIMAL_COMMAS,
                 "sed '1itime rate'",
                 "sed 's/us/US/; s/Gbps/gbps/; s/200/2e2/'"}},
        Reading{"transfers/plain.txt",
                "rdma-sim",
                "--topology=star:hosts=4 \"--workload=transfers:file=$f\"" + FLOWS,
                {COMMAS,
                 SEMICOLONS,
                 "sed '1iid src dst bytes delay after'",
                 "sed 's/1MB/1e6/; s/KB/kb/'"}},
        Reading{"schedule/broadcast.json",
                "rdma-schedule",
                "\"--verify=$f\"",
                {"sed 's/\"to\": 2/\"to\": 2e0/'",
                 "head -c 17000000 /dev/zero | tr '\\0' '#'; echo; cat"}}),
    [](const auto& info) { return info.param.sample.substr(0, info.param.sample.find('/')); });

} // namespace

} // namespace ns3::rdma
