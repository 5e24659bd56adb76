// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-learning-task.h"
#include "ns3/rdma-policy-file.h"
#include "ns3/rdma-transition-file.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>

namespace ns3::rdma
{

namespace
{

using boost::replace_first_copy;

class PolicyFile : public testing::Test
{
  protected:
    PolicyFile()
    {
        WriteTrainedPolicy(m_folder.GetPath("policy.json"), ReadTrainedPolicy("", m_layout));
    }

    std::shared_ptr<GuidePolicy> Load(const std::string& name) const
    {
        return LoadPolicy(m_folder.GetPath(name), m_layout);
    }

    void LoadText(const std::string& text) const
    {
        LoadPolicy(m_folder.Write("edited", text), m_layout);
    }

    TemporaryFolder m_folder;
    PolicyLayout m_layout{LearningTask().GetLayout()};
};

TEST_F(PolicyFile, OpensVersionOne)
{
    const std::string path = m_folder.Write("old.json", R"({"format": "rdma-policy", "version": 1,
        "observation": ["a", "b"], "action": ["c"], "hidden": 1, "log_deviations": [0],
        "actor": [1, 2, 0.5, 3, -1, 4, 0.25], "critic": [0, 0, 0, 0, 0, 0, 0]})");
    const double expected = 4 * std::tanh(3 * std::tanh(0.1 + 2 * -0.2 + 0.5) - 1) + 0.25;
    EXPECT_NEAR(LoadPolicy(path, {{"a", "b"}, {"c"}})->Decide({0.1, -0.2}).at(0), expected, 1e-5);
}

TEST_F(PolicyFile, RefusesWhatIsCutForeignOrMismatched)
{
    const std::string text = m_folder.Read("policy.json");
    EXPECT_REFUSED(Load("absent"), "absent: No such file");
    EXPECT_REFUSED(LoadText(""), "cut short");
    EXPECT_REFUSED(LoadText(text.substr(0, text.size() / 2)), "cut short");
    EXPECT_REFUSED(LoadText("\x7f"
                            "ELF"),
                   "not a policy");
    EXPECT_REFUSED(LoadText("[1]"), "not a policy");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"version\":1", "\"version\":2")),
                   "version 2");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "contended", "queue")),
                   "another observation: value 2");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"actor\":[", "\"actor\":[0,")),
                   "\"actor\" has");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"actor\":[", "\"actor\":[null,")),
                   "damaged");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"hidden\":32", "\"hidden\":-1")), "hidden");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"hidden\":32", "\"hidden\":32.5")),
                   "not a whole number");
    EXPECT_REFUSED(LoadText(replace_first_copy(text, "\"version\":1", "\"version\":1e21")),
                   "must be from 0 to");
}

TEST_F(PolicyFile, TorchScriptFromPythonDecidesTheSame)
{
    const CommandResult exported = m_folder.RunOracle("export_policy.py", "policy.json");
    ASSERT_EQ(exported.status, 0) << exported.err;
    std::vector<float> observations(5 * m_layout.observation.size());
    for (size_t i = 0; i < observations.size(); ++i)
    {
        observations[i] = std::sin(i);
    }
    EXPECT_THAT(
        Load("policy.pt")->Decide(observations),
        testing::Pointwise(testing::FloatNear(1e-5), Load("policy.json")->Decide(observations)));
    EXPECT_EQ(
        m_folder
            .RunProgram("rdma-eval",
                        "--policy=policy.pt --only=rdi --seeds=1 --workload=incast:size=200KB")
            .status,
        0);

    EXPECT_REFUSED(Load("bare.pt"), "rdma-policy.json");
    EXPECT_REFUSED(Load("wide.pt"), "shape [2, 32], not [2, 2]");
    EXPECT_REFUSED(Load("weights.pt"), "not from torch.jit.save");
    EXPECT_REFUSED(LoadText(m_folder.Read("policy.pt").substr(0, 3000)), "cut short");
    EXPECT_REFUSED(LoadPolicy(m_folder.GetPath("policy.pt"), {{"flows"}, m_layout.action}),
                   "another observation");
    EXPECT_REFUSED(ReadTrainedPolicy(m_folder.GetPath("policy.pt"), m_layout), "no critic");
}

TEST(TransitionFile, HasTheDocumentedFormatAndRefusesOthers)
{
    const TemporaryFolder folder;
    const PolicyLayout layout{{"a", "b"}, {"c"}};
    const std::string text = "rdma-transitions,1\na,b,action_c,log_probability,reward,last\n"
                             "1,2,0.5,-1,7,0\n3,4,-0.25,-2,0,1\n";
    const auto read = [&](const std::string& content) {
        return ReadTransitions(folder.Write("in.csv", content), layout);
    };
    const std::vector<Trajectory> trajectories = read(text);
    EXPECT_THAT(trajectories.at(0).observations, testing::ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(trajectories.at(0).rewards, testing::ElementsAre(7, 0));
    EXPECT_EQ(RecordTransitions(folder.GetPath("out.csv"), 0, layout, trajectories), text.size());
    EXPECT_EQ(folder.Read("out.csv"), text);

    for (size_t length = 0; length + 1 < text.size(); ++length)
    {
        EXPECT_REFUSED(read(text.substr(0, length)), "in.csv") << length;
    }
    EXPECT_REFUSED(read(replace_first_copy(text, ",1\n", ",2\n")), "version 2");
    EXPECT_REFUSED(read(replace_first_copy(text, "a,b", "b,a")),
                   "in.csv:2: it was made for another layout");
    EXPECT_REFUSED(read(replace_first_copy(text, "7", "nan")), "in.csv:3: reward");
}

} // namespace

} // namespace ns3::rdma
