// SPDX-License-Identifier: GPL-2.0-only

// Trains a policy with a reward of one's own: a full link, with no ECN marks.

#include "ns3/rdma-trainer.h"

#include <iostream>

using namespace ns3::rdma;

class FullAndUnmarked : public GuideReward
{
  public:
    double Score(const ReceiverReport& report, Picoseconds period) const override
    {
        return (report.bytes - 2 * report.markedBytes) * ByteTime(report.capacity) / period;
    }
};

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-own-reward", [&] {
        StrictCommandLine(__FILE__,
                          "Train for five iterations, with the reward that this file defines.")
            .Parse(argc, argv);
        TrainingPlan plan;
        plan.task.reward = std::make_shared<FullAndUnmarked>();
        plan.scenario.topology = "star:hosts=9";
        plan.scenario.workload = "incast:size=2MB";
        plan.iterations = 5;
        plan.episodes = 4;
        PolicyTrainer(plan).Train([](const TrainedPolicy& state) {
            std::cout << "reward " << state.curve.back().reward << '\n';
        });
    });
}
