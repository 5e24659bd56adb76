// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-write-application.h"

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-nic.h"
#include "ns3/rdma-time.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::rdma
{

NS_OBJECT_ENSURE_REGISTERED(WriteApplication);

TypeId
WriteApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::rdma::WriteApplication")
            .SetParent<Application>()
            .SetGroupName("Rdma")
            .AddConstructor<WriteApplication>()
            .AddAttribute("Remote",
                          "The target host's number in the fabric's topology.",
                          UintegerValue(0),
                          MakeUintegerAccessor(&WriteApplication::m_remote),
                          MakeUintegerChecker<NodeId>())
            .AddAttribute("Bytes",
                          "The size of each message.",
                          UintegerValue(1000000),
                          MakeUintegerAccessor(&WriteApplication::m_bytes),
                          MakeUintegerChecker<uint64_t>(0, INT64_MAX))
            .AddAttribute("Messages",
                          "How many to write. 0 goes on until the application stops.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&WriteApplication::m_messages),
                          MakeUintegerChecker<uint64_t>())
            .AddAttribute("Depth",
                          "How many messages may be outstanding.",
                          UintegerValue(1),
                          MakeUintegerAccessor(&WriteApplication::m_depth),
                          MakeUintegerChecker<uint32_t>(1))
            .AddAttribute("Priority",
                          "The traffic class.",
                          UintegerValue(DEFAULT_PRIORITY),
                          MakeUintegerAccessor(&WriteApplication::m_priority),
                          MakeUintegerChecker<uint8_t>(0, PRIORITIES - 1))
            .AddTraceSource("Completed",
                            "A message has ended, well or not.",
                            MakeTraceSourceAccessor(&WriteApplication::m_completedTrace),
                            "ns3::rdma::WriteApplication::CompletedTracedCallback");
    return tid;
}

void
WriteApplication::DoDispose()
{
    m_queuePair = nullptr;
    Application::DoDispose();
}

void
WriteApplication::StartApplication()
{
    const Ptr<Nic> nic = GetNode()->GetObject<Nic>();
    NS_ABORT_MSG_IF(!nic, "Node " << GetNode()->GetId() << " is not a host of a fabric.");
    m_queuePair = nic->Connect(nic->GetFabric()->GetNic(m_remote), {m_priority, true}).local;
    m_queuePair->SetCompletionHandler(
        [this](const Completion& completion) { HandleCompletion(completion); });
    m_running = true;
    PostMore();
}

void
WriteApplication::StopApplication()
{
    m_running = false;
}

void
WriteApplication::PostMore()
{
    while (m_running && m_postTimes.size() < m_depth && (m_messages == 0 || m_posted < m_messages))
    {
        m_postTimes.Push(ToPicoseconds(Simulator::Now()));
        m_queuePair->PostWrite(m_bytes, m_posted++);
    }
}

void
WriteApplication::HandleCompletion(const Completion& completion)
{
    m_running &= completion.status == CompletionStatus::SUCCESS;
    m_completedTrace(completion, ToTime(completion.time - m_postTimes.Pop()));
    PostMore();
}

} // namespace ns3::rdma
