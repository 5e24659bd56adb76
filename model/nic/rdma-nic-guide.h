// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NIC_GUIDE_H
#define RDMA_NIC_GUIDE_H

#include "ns3/rdma-congestion-ops.h"

namespace ns3::rdma
{

class Connection;

/// One NIC's part in receiver guidance. See Nic::SetGuide.
class NicGuide
{
  public:
    virtual ~NicGuide() = default;

    /**
     * See a frame before its connection does, and perhaps set Connection::guide. The host may lag
     * and be on a worker thread, so this must touch no other node's state.
     */
    virtual void Receive(Connection& connection, const Frame& frame) = 0;

    /**
     * @param algorithm the fork that a new queue pair would use
     * @param window that queue pair's kind of window, which may be changed
     * @return the algorithm to use in its place
     */
    virtual Ptr<CongestionOps> Wrap(Ptr<CongestionOps> algorithm, WindowMode& window) = 0;
};

} // namespace ns3::rdma

#endif // RDMA_NIC_GUIDE_H
