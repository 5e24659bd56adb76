// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_GUIDANCE_H
#define RDMA_GUIDANCE_H

#include "rdma-receiver-guide.h"

#include "ns3/rdma-fabric.h"

namespace ns3::rdma
{

/**
 * Receiver guidance for a whole fabric, over whichever congestion control its NICs run.
 * Left to itself it is the fixed rule, `fair`. A GuideAgent steers it to make `rdi`.
 */
class Guidance : public Object
{
  public:
    static TypeId GetTypeId();

    /**
     * Guide the connections that are made from now on. The attributes are read here.
     * @throw InputError if the fabric has guidance already
     */
    void Install(Ptr<Fabric> fabric);

    /// @return one for each host, in order
    const std::vector<std::shared_ptr<ReceiverGuide>>& GetReceivers() const
    {
        return m_receivers;
    }

    /// @return the time between a receiver's reviews of its flows, once installed
    Picoseconds GetInterval() const
    {
        return m_settings.interval;
    }

  private:
    std::vector<std::shared_ptr<ReceiverGuide>> m_receivers;
    GuideSettings m_settings{};

    // Attributes.
    Time m_interval;
    double m_utilization{0};
    double m_windowGain{0};
    double m_equalShare{0};
    double m_lead{0};
};

} // namespace ns3::rdma

#endif // RDMA_GUIDANCE_H
