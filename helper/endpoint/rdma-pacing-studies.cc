// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-pacing-studies.h"

#include "ns3/rdma-growing-table.h"
#include "ns3/rdma-quantity.h"

namespace ns3::rdma
{

void
StudyPacingBound(const std::vector<EndpointTrial>& trials,
                 std::ostream& os,
                 const std::string& path)
{
    GrowingTable table(os,
                       path,
                       {"senders",
                        "in_flight_bytes",
                        "queue_bytes",
                        "drops",
                        "retransmissions",
                        "goodput_share",
                        "jain",
                        "recovery_rtts",
                        "half_retransmissions",
                        "half_drop_retransmissions"});
    for (EndpointTrial trial : trials)
    {
        const uint64_t bound = trial.queueBytes = trial.FindBound();
        const EndpointTrial::Result result = trial.Run();
        trial.queueBytes /= 2;
        const uint64_t paced = trial.Run().retransmissions;
        trial.response = "drop";
        table.Add({std::to_string(trial.senders),
                   std::to_string(result.inFlightBytes),
                   std::to_string(bound),
                   std::to_string(result.drops),
                   std::to_string(result.retransmissions),
                   FormatNumber(result.slowGoodput / trial.slowDrain),
                   FormatNumber(result.fairness),
                   FormatNumber(result.recoveryRtts),
                   std::to_string(paced),
                   std::to_string(trial.Run().retransmissions)});
    }
    table.Close();
}

void
StudyBystander(const std::vector<EndpointTrial>& trials, std::ostream& os, const std::string& path)
{
    GrowingTable table(os,
                       path,
                       {"scheme",
                        "senders",
                        "queue_bytes",
                        "retransmissions",
                        "goodput_share",
                        "bystander_share"});
    for (EndpointTrial trial : trials)
    {
        trial.bystander = true;
        trial.queueBytes = trial.FindBound();
        for (const char* response : {"dupack", "pfc"})
        {
            trial.response = response;
            const EndpointTrial::Result result = trial.Run();
            table.Add({response,
                       std::to_string(trial.senders),
                       std::to_string(trial.queueBytes),
                       std::to_string(result.retransmissions),
                       FormatNumber(result.slowGoodput / trial.slowDrain),
                       FormatNumber(result.bystanderShare)});
        }
    }
    table.Close();
}

} // namespace ns3::rdma
