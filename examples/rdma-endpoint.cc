// SPDX-License-Identifier: GPL-2.0-only

// The study of endpoint congestion: streams of writes to a target that slows down.

#include "ns3/rdma-endpoint-study.h"
#include "ns3/rdma-strict-command-line.h"

#include <iostream>

using namespace ns3::rdma;

int
main(int argc, char* argv[])
{
    return RunRefusingBadInput("rdma-endpoint", [&] {
        EndpointStudy study;
        StrictCommandLine line(__FILE__,
                               "Compare the responses to a slow target, for unicast and incast, "
                               "over sizes of its queue.");
        line.AddText("study",
                     "schemes, for all responses and queues; bound, for dupack at the queue that "
                     "should lose nothing; or bystander, for a stream beside dupack and pfc",
                     study.study);
        line.AddText("senders", "numbers of senders to try", study.senders);
        line.AddText("queues", "sizes of the receive queue to try", study.queues);
        line.AddText("drain", "what the target's drain falls to, from 100Gbps", study.drain);
        line.AddText("slowTime", "how long it stays there", study.slowTime);
        line.AddText("switches", "between the senders and the target", study.switches);
        line.AddText("cc", "the fabric's congestion control, except in the aimd scheme", study.cc);
        line.AddText("out", "the folder for the CSV files and figures", study.out);
        line.Parse(argc, argv);
        study.Run(std::cout);
    });
}
