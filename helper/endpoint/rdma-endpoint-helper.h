// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ENDPOINT_HELPER_H
#define RDMA_ENDPOINT_HELPER_H

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-receive-queue.h"
#include "ns3/rdma-spec-registry.h"

namespace ns3::rdma
{

/// Slow targets of one kind.
struct Endpoint
{
    ObjectFactory queue{"ns3::rdma::ReceiveQueue"};
    std::shared_ptr<const DrainSchedule> drain{std::make_shared<DrainSchedule>()};
    std::vector<NodeId> hosts;

    /**
     * Give each of the hosts a queue, before any connection is made.
     * @throw InputError if a queue is too small, or a host has one already
     */
    std::vector<Ptr<ReceiveQueue>> Install(Ptr<Fabric> fabric) const;
};

/// @return the kinds that --endpoint takes
SpecRegistry<Endpoint, const Topology&>& EndpointKinds();

/**
 * @param spec such as "dupack:queue=128KB,drain=100Gbps/25Gbps@200us", or several joined by +
 * @return the queues, in the order of the SPECs and their hosts
 * @throw InputError with the cause
 */
std::vector<Ptr<ReceiveQueue>> InstallEndpoints(Ptr<Fabric> fabric, const std::string& spec);

} // namespace ns3::rdma

#endif // RDMA_ENDPOINT_HELPER_H
