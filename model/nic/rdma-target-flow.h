// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TARGET_FLOW_H
#define RDMA_TARGET_FLOW_H

#include "rdma-verbs.h"

#include "ns3/rdma-fifo.h"
#include "ns3/simple-ref-count.h"

#include <boost/intrusive/list_hook.hpp>

namespace ns3::rdma
{

class Connection;

/// What a ReceiveQueue knows of one connection. It lasts while the queue holds any of its data.
struct TargetFlow
    : SimpleRefCount<TargetFlow>,
      boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::auto_unlink>>
{
    Connection* connection{nullptr}; ///< Null once it has been closed.
    uint64_t drainedBytes{0};
    Fifo<Completion> completions; ///< Of RECVs whose data is still in the queue.
    Picoseconds heardAt{0};
    uint32_t unusedCredits{0}; ///< Granted since it was last heard from.
};

} // namespace ns3::rdma

#endif // RDMA_TARGET_FLOW_H
