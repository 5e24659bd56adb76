// SPDX-License-Identifier: GPL-2.0-only

// A remote procedure call from completions: each host SENDs a request to the host opposite, which
// READs the arguments and answers with a WRITE with immediate. Then the next call begins.

#include "ns3/rdma-nic.h"
#include "ns3/rdma-scenario-program.h"

#include <iostream>

using namespace ns3;
using namespace ns3::rdma;

namespace
{

constexpr uint32_t CALLS = 1000; // For each host.

uint64_t g_answered = 0;

void
Call(QueuePair& client, uint32_t call)
{
    client.PostRecv(0);
    client.PostSendWithImmediate(64, call);
}

void
StartCalls(Ptr<Nic> from, Ptr<Nic> to)
{
    const Nic::Ends ends = from->Connect(to);
    ends.remote->PostRecv(64);
    ends.remote->SetCompletionHandler([server = ends.remote](const Completion& done) {
        if (done.status == CompletionStatus::SUCCESS && done.verb == Verb::RECV)
        {
            server->PostRecv(64);
            server->PostRead(16384, done.immediate);
        }
        else if (done.status == CompletionStatus::SUCCESS && done.verb == Verb::READ)
        {
            server->PostWriteWithImmediate(16384, done.id);
        }
    });
    ends.local->SetCompletionHandler([client = ends.local](const Completion& done) {
        g_answered += done.hasImmediate;
        if (done.hasImmediate && done.immediate + 1 < CALLS)
        {
            Call(*client, done.immediate + 1);
        }
    });
    Call(*ends.local, 0);
}

} // namespace

int
main(int argc, char* argv[])
{
    ScenarioProgram program{__FILE__, "Run remote procedure calls on SEND, RECV, READ and WRITE."};
    program.defaults.topology = "leafspine:leaves=4,hosts=8,spines=4";
    program.defaults.needsWorkload = false;
    program.prepare = [](Scenario& scenario) {
        const Ptr<Fabric> fabric = scenario.GetFabric();
        const std::vector<NodeId>& hosts = fabric->GetTopology().GetHosts();
        for (size_t i = 0; i < hosts.size(); ++i)
        {
            StartCalls(fabric->GetNic(hosts[i]),
                       fabric->GetNic(hosts[(i + hosts.size() / 2) % hosts.size()]));
        }
    };
    program.report = [] { std::cout << g_answered << " calls answered\n"; };
    return program.Run(argc, argv);
}
