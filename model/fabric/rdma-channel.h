// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CHANNEL_H
#define RDMA_CHANNEL_H

#include "ns3/channel.h"
#include "ns3/data-rate.h"
#include "ns3/nstime.h"
#include "ns3/rdma-topology.h"

namespace ns3::rdma
{

class Fabric;

/// A full-duplex link of a Fabric. Its attributes start as the Topology gives them.
class FabricChannel : public Channel
{
  public:
    static TypeId GetTypeId();

    /// @param link an index into the topology's links
    void Attach(Fabric& fabric, uint32_t link);

    Fabric* GetFabric() const
    {
        return m_fabric;
    }

    std::size_t GetNDevices() const override;
    Ptr<NetDevice> GetDevice(std::size_t i) const override;

  protected:
    void DoDispose() override;

  private:
    const Link& GetLink() const;
    DataRate GetRate() const;
    void SetRate(DataRate rate);
    Time GetDelay() const;
    void SetDelay(Time delay);
    double GetLoss() const;
    void SetLoss(double loss);

    Fabric* m_fabric{nullptr};
    uint32_t m_link{0};
};

} // namespace ns3::rdma

#endif // RDMA_CHANNEL_H
