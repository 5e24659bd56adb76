// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_NETWORK_H
#define RDMA_WORMHOLE_NETWORK_H

#include "rdma-wormhole-routers.h"

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/traced-callback.h"

namespace ns3::rdma
{

/**
 * A flit-level wormhole network on a cube, with one node at each router.
 *
 * Set its attributes, Install a cube, and Send. Each cycle in which something is under way is one
 * ns-3 event, at the cycle's end, and no event remains once all is delivered.
 */
class WormholeNetwork : public Object
{
  public:
    static TypeId GetTypeId();

    WormholeNetwork();

    /// Signature of the Delivered trace source. The latency is in cycles.
    using DeliveredCallback = void (*)(const WormholeMessage& message, uint64_t latency);
    /// Signature of the FlitSent trace source.
    using FlitCallback = void (*)(const WormholeFlit& flit, uint64_t cycle);

    /**
     * Build the routers, once, from the attributes as they are now.
     * @throw InputError if they do not suit @p cube
     */
    void Install(const Cube& cube);

    /**
     * Queue a message, which may leave in the first cycle that begins now or later.
     * @return its id
     * @throw InputError unless it joins two different nodes and has a legal length
     */
    uint64_t Send(uint32_t source, uint32_t destination, uint32_t flits);

    /// @return the messages at @p source that wait for a lane of the injection channel
    size_t GetQueueLength(uint32_t source) const;

    /// @return what the attributes say
    WormholeConfig GetConfig() const;
    /// Set all the attributes that @p config covers.
    void SetConfig(const WormholeConfig& config);

    Time GetCycleTime() const
    {
        return m_cycleTime;
    }

    /// Fix the stream that chooses among free lanes. @return the number of streams used
    int64_t AssignStreams(int64_t stream);

  protected:
    void DoDispose() override;

  private:
    void ScheduleCycle(uint64_t cycle);
    void RunCycle(uint64_t cycle);

    uint32_t m_lanes;
    bool m_adaptive;
    uint32_t m_bufferDepth;
    uint32_t m_hopDelay;
    uint32_t m_routingDelay;
    uint32_t m_creditDelay;
    bool m_ejectionChannel;
    bool m_stayOnEscape;
    Time m_cycleTime;

    Ptr<UniformRandomVariable> m_random;
    std::unique_ptr<WormholeRouters> m_routers;
    uint32_t m_nodes{0};
    std::deque<WormholeMessage> m_sent; ///< Messages whose first cycle has not yet run.
    uint64_t m_nextId{0};
    bool m_running{false};

    TracedCallback<const WormholeMessage&, uint64_t> m_deliveredTrace;
    TracedCallback<const WormholeFlit&, uint64_t> m_flitTrace;
};

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_NETWORK_H
