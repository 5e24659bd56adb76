// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guided-run.h"

#include "rdma-policy-file.h"

#include "ns3/rdma-guide-option.h"

namespace ns3::rdma
{

namespace
{

void
InstallFromSpec(const Spec& spec, Scenario& scenario)
{
    InstallRdi(scenario,
               LoadPolicy(spec.GetText("policy", ""), LearningTask().GetLayout()),
               spec.GetInteger("online", 0, 1, 0) ? GuideAgent::ONLINE : GuideAgent::FROZEN);
}

const bool g_rdi = GuideKinds().Add("rdi",
                                    "a learned policy steers each receiver",
                                    {{"policy", "its file (the shipped policy)", true},
                                     {"online", "1 to go on learning during the run (0)"}},
                                    InstallFromSpec);

} // namespace

Ptr<GuideAgent>
InstallRdi(Scenario& scenario,
           std::shared_ptr<GuidePolicy> policy,
           GuideAgent::Mode mode,
           const LearningTask& task)
{
    InstallGuidance(scenario);
    const auto agent = CreateObject<GuideAgent>();
    agent->Install(scenario.GetFabric(), std::move(policy), mode, task);
    scenario.AddFinisher([agent = PeekPointer(agent), &scenario](RunSummary& summary) {
        ListAttributes(*agent, summary.config);
        if (agent->GetFallbacks() > 0)
        {
            scenario.Warn(std::to_string(agent->GetFallbacks()) +
                          " of the policy's actions were not finite, and fair stood in for them");
        }
    });
    return agent;
}

} // namespace ns3::rdma
