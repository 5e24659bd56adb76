// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SWITCH_H
#define RDMA_SWITCH_H

#include "rdma-adaptive-forwarder.h"
#include "rdma-path-selector.h"
#include "rdma-shared-buffer.h"

#include "ns3/nstime.h"
#include "ns3/object.h"

namespace ns3::rdma
{

class Fabric;

/**
 * A shared-buffer switch with PFC, ECN and in-band telemetry. It stores and forwards with no
 * processing delay. It is aggregated to its Node, as it is to a host that forwards.
 */
class Switch : public Object, public Pooled
{
  public:
    static TypeId GetTypeId();

    /// The PFC watchdog's times. It is off if `detection` is zero.
    struct Watchdog
    {
        Picoseconds detection;
        Picoseconds recovery;
    };

    Fabric* GetFabric() const;

    /// @return the buffer's size in bytes, also when it was chosen automatically
    uint64_t GetBufferSize() const;

    /// @return the bytes of all frames that hold buffer now
    uint64_t GetBufferUse() const;

    /// @name For the fabric
    /// @{
    void Attach(Station& station);
    /// Apply the attributes. @throw InputError if the buffer cannot hold its headroom
    void Configure();

    /// @return the hops that the routing allows @p frame, which has arrived
    Hops FindHops(const Frame& frame, std::vector<Hop>& scratch) const
    {
        return m_station->GetSettings().routing->GetHops({m_station->GetId(),
                                                          frame.source,
                                                          frame.destination,
                                                          frame.entropy,
                                                          static_cast<uint8_t>(frame.lane),
                                                          static_cast<uint8_t>(frame.routeState)},
                                                         scratch);
    }

    void Receive(Port& in, Frame* frame);
    /// Mark and stamp a frame that starts to leave by @p out, and free its buffer.
    void Depart(Port& out, Frame& frame);
    void Release(const Frame& frame);

    /// React to a pause, or its refresh, that has arrived at @p port.
    void NotePause(Port& port, uint8_t priority)
    {
        if (m_adaptive)
        {
            m_adaptive->Evacuate(port, priority);
        }
    }

    const Watchdog& GetWatchdog() const
    {
        return m_watchdog;
    }

    const SharedBuffer& GetBuffer() const
    {
        return m_buffer;
    }

    uint64_t GetConfiguredSize() const
    {
        return m_size;
    }

    bool Reorders() const
    {
        return m_selection != PATH_HASH || m_adaptive;
    }

    /// @}

  protected:
    void DoDispose() override;

  private:
    bool Admit(Port& in, const Port& out, Frame& frame, uint8_t inPriority);
    void Mark(Port& out, Frame& frame, uint64_t queueBytes);

    Station* m_station{nullptr};
    SharedBuffer m_buffer;
    uint8_t m_lossless{0};                         ///< Priorities, one bit each.
    std::unique_ptr<AdaptiveForwarder> m_adaptive; ///< Null unless the routing is adaptive.
    PathSelector m_selector;
    std::vector<Hop> m_scratch;
    uint64_t m_size{0};
    Watchdog m_watchdog{};

    // Attributes.
    uint64_t m_requestedSize{0};
    double m_alpha{0};
    double m_lossyAlpha{0};
    double m_headroomFactor{0};
    bool m_pfcEnabled{false};
    bool m_ecnEnabled{false};
    uint8_t m_lossyPriorities{0};
    PathSelection m_selection{PATH_HASH};
    Time m_flowletGap;
    Time m_watchdogDetection;
    Time m_watchdogRecovery;
};

} // namespace ns3::rdma

#endif // RDMA_SWITCH_H
