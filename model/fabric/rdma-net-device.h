// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NET_DEVICE_H
#define RDMA_NET_DEVICE_H

#include "rdma-port.h"

#include "ns3/error-model.h"
#include "ns3/net-device.h"
#include "ns3/rdma-fifo.h"
#include "ns3/traced-callback.h"

namespace ns3::rdma
{

class Fabric;

/// One port of a host or a switch. A host's also carries ordinary ns-3 traffic, such as TCP.
class FabricNetDevice : public NetDevice
{
  public:
    static TypeId GetTypeId();

    /// The signature of the Drop trace source.
    using DropTracedCallback = void (*)(Ptr<const Packet> packet, DropReason reason);
    /// The signature of the BytesInQueue trace source. Priority 8 is the control queue.
    using QueueTracedCallback = void (*)(uint8_t priority, uint64_t bytes);
    /// The signature of the Paused trace source.
    using PauseTracedCallback = void (*)(uint8_t priority, bool paused);

    Fabric* GetFabric() const;

    /// @return whether this process simulates the port, as it does unless another MPI rank has it
    bool IsLocal() const;

    /// Set those of EcnKmin, EcnKmax and EcnPmax that are still -1.
    void SuggestEcn(const EcnThresholds& ecn);

    /// @return the bytes that wait to be sent, in all priorities
    uint64_t GetQueueBytes() const;
    /// @return the bytes put on the link so far, framing included
    uint64_t GetSentBytes() const;
    bool IsPaused(uint8_t priority) const;

    /**
     * Hear of this port's events at no cost in ns-3 events, so up to a window late. The observer
     * gets the true time, may run on any thread, and must touch nothing but its own state. Under
     * MPI it is called only on the port's own rank.
     */
    void Observe(PortObserver observer);

    /// @return the real bytes of @p frame, as sent by @p sender
    static Ptr<Packet> ToPacket(const Frame& frame, const Port& sender);

    /// @name For the fabric
    /// @{
    void Attach(Station& station, PortId port, Ptr<Channel> channel);
    /// @param usual the ECN thresholds for each Gb/s, where the attributes give none
    void Configure(const EcnThresholds& usual);

    /// Keep a packet of another protocol, with its Ethernet header, until it has an event.
    void Hold(Ptr<Packet> packet)
    {
        m_held.Push(packet);
    }

    /// Hand the oldest of those to the node.
    void ReceiveHeld(bool marked);

    void NotifyLinkChange()
    {
        m_linkChanged();
    }

    /// @}

    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    Ptr<Channel> GetChannel() const override;
    void SetAddress(Address address) override;
    Address GetAddress() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    bool IsLinkUp() const override;
    void AddLinkChangeCallback(Callback<void> callback) override;
    bool IsBroadcast() const override;
    Address GetBroadcast() const override;
    bool IsMulticast() const override;
    Address GetMulticast(Ipv4Address group) const override;
    Address GetMulticast(Ipv6Address group) const override;
    bool IsBridge() const override;
    bool IsPointToPoint() const override;
    bool Send(Ptr<Packet> packet, const Address& destination, uint16_t protocol) override;
    bool SendFrom(Ptr<Packet> packet,
                  const Address& source,
                  const Address& destination,
                  uint16_t protocol) override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;
    bool NeedsArp() const override;
    void SetReceiveCallback(ReceiveCallback callback) override;
    void SetPromiscReceiveCallback(PromiscReceiveCallback callback) override;
    bool SupportsSendFrom() const override;

  protected:
    void DoDispose() override;

  private:
    /// @return the port, on its own rank only
    Port& GetPort() const;

    /// Make the trace sources of the events in Kinds fire.
    template <uint8_t Kinds>
    void Trace()
    {
        TraceEvents(Kinds);
    }

    void TraceEvents(uint8_t kinds);
    void Fire(const PortEvent& event);

    Station* m_station{nullptr};
    PortId m_port{0};
    Ptr<Node> m_node;
    Ptr<Channel> m_channel;
    uint32_t m_ifIndex{0};
    uint16_t m_mtu{1500};
    uint8_t m_traced{0};
    int64_t m_kmin{-1};
    int64_t m_kmax{-1};
    double m_pmax{-1};
    Ptr<ErrorModel> m_errorModel;
    Fifo<Ptr<Packet>> m_held;
    ReceiveCallback m_receive;
    PromiscReceiveCallback m_promiscuousReceive;
    TracedCallback<> m_linkChanged;
    TracedCallback<Ptr<const Packet>> m_txTrace;
    TracedCallback<Ptr<const Packet>> m_rxTrace;
    TracedCallback<Ptr<const Packet>> m_markTrace;
    TracedCallback<Ptr<const Packet>, DropReason> m_dropTrace;
    TracedCallback<uint8_t, uint64_t> m_queueTrace;
    TracedCallback<uint8_t, bool> m_pauseTrace;
};

} // namespace ns3::rdma

#endif // RDMA_NET_DEVICE_H
