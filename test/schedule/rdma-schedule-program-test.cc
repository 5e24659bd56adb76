// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program-checks.h"

#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using nlohmann::json;

class ScheduleProgram : public testing::Test
{
  protected:
    std::string Print(const std::string& arguments)
    {
        const CommandResult result = m_folder.RunProgram("rdma-schedule", arguments);
        EXPECT_EQ(result.status, 0) << arguments << ": " << result.err;
        return result.out;
    }

    json Run(const std::string& arguments)
    {
        return json::parse(Print(arguments));
    }

    void ExpectRefusal(const std::string& arguments, const std::string& message)
    {
        EXPECT_THAT(m_folder.RunProgram("rdma-schedule", arguments), IsRefusal(message))
            << arguments;
    }

    void ExpectFileRefused(const std::string& text, const std::string& message)
    {
        m_folder.Write("bad.json", text);
        ExpectRefusal("--topology=hypercube:n=1 --collective=oab --verify=bad.json", message);
    }

    TemporaryFolder m_folder;
};

TEST_F(ScheduleProgram, SatisfiesAnIndependentChecker)
{
    std::vector<std::string> cases{"bmg:n=13 --root=12",
                                   "bmg:n=100 --ports=all --root=7",
                                   "bmg:n=12 --ports=3 --collective=oas --root=5"};
    for (const std::string network : {"fatcube:d=2,m=2,f=1",
                                      "fatcube:d=3,m=3,f=2 --ports=all",
                                      "fatcube:d=3,m=4,f=4,ports=3",
                                      "fatcube:d=0,m=7 --ports=2",
                                      "hypercube:n=5 --ports=all"})
    {
        for (const char* collective : {"oab", "oas", "aab", "aas"})
        {
            cases.push_back(network + " --root=5 --collective=" + collective);
        }
    }
    for (size_t i = 0; i < cases.size(); ++i)
    {
        m_folder.Write(std::to_string(i) + ".json", Print("--topology=" + cases[i]));
    }
    const CommandResult result = m_folder.RunOracle("check_schedule.py", "*.json");
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(size_t(std::count(result.out.begin(), result.out.end(), '\n')), cases.size());
    EXPECT_THAT(result.out, testing::StartsWith("4 12\n"));
}

TEST_F(ScheduleProgram, AgreesWithTheCheckerOnABrokenSchedule)
{
    json result = Run("--topology=fatcube:d=2,m=2,f=2 --ports=2 --collective=aas");
    result["topology"] = "fatcube:d=2,m=2,f=1";
    m_folder.Write("thin.json", result.dump());
    EXPECT_EQ(m_folder.RunOracle("check_schedule.py", "thin.json").err, "links\n");
    ExpectRefusal("--verify=thin.json", "thin.json: transfer schedule[0][");
}

TEST_F(ScheduleProgram, StatesItsSettingsAndTheGap)
{
    EXPECT_EQ(
        Run("--topology=fatcube:d=2,m=2,f=1,ports=2 --ports=all --collective=oas --root=3 --brief"),
        json::parse(R"({"topology": "fatcube:d=2,m=2,f=1,ports=2", "processors": 8,
                              "ports": 3, "collective": "oas", "root": 3, "lower_bound": 3,
                              "steps": 3, "gap": 0, "transfers": 7})"));
}

TEST_F(ScheduleProgram, PrintsTheSameBytesAfterASearch)
{
    const std::string arguments = "--topology=fatcube:d=3,m=2,f=4 --ports=8 --collective=aab";
    EXPECT_EQ(Print(arguments), Print(arguments));
}

TEST_F(ScheduleProgram, VerifiesItsOwnOutputUnderOtherSettings)
{
    m_folder.Write("my schedule.json",
                   Print("--topology=hypercube:n=3 --ports=3 --collective=aab"));
    EXPECT_EQ(Run("'--verify=my schedule.json'")["steps"], 3);
    ExpectRefusal("'--verify=my schedule.json' --ports=2", "no free port");
    ExpectRefusal("'--verify=my schedule.json' --topology=fatcube:d=3,ports=1", "no free port");
}

TEST_F(ScheduleProgram, VerifiesAFileFromWindowsAndDistrustsItsFigures)
{
    const std::string steps =
        "[[],\r\n"
        R"([{"from": 1, "to": 0, "origin": 1.0, "routers": [1, 0], "note": {"schedule": []}}]])";
    m_folder.Write("whole.json",
                   "\xef\xbb\xbf{\"schedule\": " + steps +
                       ",\r\n\"other\": [[{}]], \"steps\": 1, \"root\": 1}\r\n");
    m_folder.Write("bare.json", steps);
    for (const std::string file : {"whole.json", "bare.json --root=1"})
    {
        const json result = Run("--topology=hypercube:n=1 --collective=oab --verify=" + file);
        EXPECT_EQ(result["steps"], 2);
        EXPECT_EQ(result["gap"], 1);
    }
}

TEST_F(ScheduleProgram, VerifiesAFileOfOneVeryLongLine)
{
    const std::string transfer =
        R"([{"from": 0, "to": 1, "origin": 0, "routers": [0, 1], "note": ")" +
        std::string(1000000, '#') + "\\\"\"}]";
    std::string text = "[" + transfer;
    for (int step = 1; step < 20; ++step)
    {
        text.append(",").append(transfer);
    }
    m_folder.Write("long.json", text + "]");
    EXPECT_EQ(Run("--topology=hypercube:n=1 --collective=oab --verify=long.json")["transfers"], 20);
}

TEST_F(ScheduleProgram, RefusesMalformedFiles)
{
    ExpectFileRefused("", "bad.json: not JSON");
    ExpectFileRefused("[[],\n[]\n[]]", "line 3");
    ExpectFileRefused("{}", "no \"schedule\"");
    ExpectFileRefused("7", "bad.json: not JSON");
    ExpectFileRefused("[[]]\n[[]]", "line 2");
    ExpectFileRefused(std::string(2000, '[').replace(0, 1, "{\"other\":"),
                      ":1: lists and objects are nested");
    // NOLINTNEXTLINE(bugprone-string-constructor): the length is meant.
    ExpectFileRefused(std::string(17000000, '\n') + "[]", "the text between two, has at most 16MB");
    ExpectFileRefused(R"({"root": [{}]})", "\"root\" must be a string or a number");
    ExpectFileRefused(R"({"schedule": [], "schedule": []})", "twice");
    ExpectFileRefused(R"({"prots": 2, "schedule": []})", "did you mean 'ports'");
    ExpectFileRefused(R"({"schedule": 3})", "list of steps");
    ExpectFileRefused(R"([{"from": 0}])", "list of steps");
    ExpectFileRefused("[[], [[0, 1]]]", "schedule[1][0]: it must be an object");
    ExpectFileRefused(R"([[{"from": 0}]])", "schedule[0][0]: \"to\" is missing");
    ExpectFileRefused(R"([[{"from": -1}]])", "not -1");
    ExpectFileRefused(R"([[{"from": 0.5}]])", "not 0.5");
    ExpectFileRefused(R"([[{"from": 4294967296}]])", "not 4294967296");
    ExpectFileRefused(R"([[{"from": "0"}]])", "not string");
    ExpectFileRefused("[]", "incomplete");
    ExpectRefusal("--verify=bad.json --topology=hypercube:n=1", "names no collective");
    ExpectRefusal("--verify=absent.json", "absent.json: cannot be opened");
    ExpectRefusal("--verify=.", "cannot be read");
}

TEST_F(ScheduleProgram, RefusesBadOptions)
{
    ExpectRefusal("", "no topology");
    ExpectRefusal("--topolgy=bmg:n=8", "did you mean '--topology'");
    ExpectRefusal("--topology=torus:k=4,n=2", "need a fatcube");
    ExpectRefusal("--topology=bmg:n=8 --ports=0", "ports (a number, or all): '0' must be from 1");
    ExpectRefusal("--topology=bmg:n=8 --root=-1", "root: '-1' is negative");
    ExpectRefusal("--topology=bmg:n=8 --collective=gather", "unknown collective");
    ExpectRefusal("--topology=bmg:n=8 --maxLinks=2", "needs --costTable");
    ExpectRefusal("--sweep --ports=1", "no other option");
    ExpectRefusal("--costTable=8192", "at most 4096");
}

TEST_F(ScheduleProgram, TradesCostAgainstSteps)
{
    const json cubes = Run("--costTable=8 --ports=1,2 --maxLinks=2")["cubes"];
    ASSERT_EQ(cubes.size(), 2U + 3 * 4);
    auto find = [&cubes](int d, int f, int ports) {
        return *std::find_if(cubes.begin(), cubes.end(), [=](const json& row) {
            return row["d"] == d && row["f"] == f && row["ports"] == ports;
        });
    };
    EXPECT_EQ(find(2, 2, 2)["crossbar_cost"], 4 * 8 * 8);
    EXPECT_EQ(find(2, 2, 2)["aas"]["steps"], 4);
    EXPECT_EQ(find(2, 1, 1)["aas"]["steps"], 8);
    // With one port, a second link on the hypercube's edges buys nothing.
    EXPECT_EQ(find(3, 2, 1)["efficient"], false);
    EXPECT_EQ(find(1, 1, 1), cubes[0]);
    EXPECT_EQ(cubes[0]["efficient"], true);
}

} // namespace

} // namespace ns3::rdma
