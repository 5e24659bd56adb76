// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WRITE_APPLICATION_H
#define RDMA_WRITE_APPLICATION_H

#include "ns3/application.h"
#include "ns3/rdma-queue-pair.h"
#include "ns3/traced-callback.h"

namespace ns3::rdma
{

/// Writes messages to another host, one after another on one connection, from its start time on.
class WriteApplication : public Application
{
  public:
    static TypeId GetTypeId();

    /// The signature of the Completed trace source. @p duration runs from the message's post.
    using CompletedTracedCallback = void (*)(const Completion& completion, Time duration);

    /// @return null before the start
    Ptr<QueuePair> GetQueuePair() const
    {
        return m_queuePair;
    }

  protected:
    void DoDispose() override;

  private:
    void StartApplication() override;
    /// It posts no further message. Those that are posted still complete.
    void StopApplication() override;
    void PostMore();
    void HandleCompletion(const Completion& completion);

    Ptr<QueuePair> m_queuePair;
    bool m_running{false};
    uint64_t m_posted{0};
    Fifo<Picoseconds> m_postTimes; ///< Of the messages outstanding.
    TracedCallback<const Completion&, Time> m_completedTrace;

    // Attributes.
    NodeId m_remote{0};
    uint64_t m_bytes{0};
    uint64_t m_messages{0};
    uint32_t m_depth{0};
    uint8_t m_priority{0};
};

} // namespace ns3::rdma

#endif // RDMA_WRITE_APPLICATION_H
