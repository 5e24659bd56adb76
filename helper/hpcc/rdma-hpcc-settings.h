// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_SETTINGS_H
#define RDMA_HPCC_SETTINGS_H

#include "rdma-hpcc-config.h"

#include "ns3/rdma-attribute-defaults.h"

namespace ns3::rdma
{

class Fabric;

/**
 * @param config the file
 * @param ownAlgorithm whether its CC_MODE is in force. If not, the algorithm chooses its window.
 * @return the attribute defaults that give the HPCC simulator's modelling choices
 */
AttributeSettings GetHpccAttributes(const HpccConfig& config, bool ownAlgorithm);

/**
 * Give each switch port the ECN thresholds that @p config has for its rate, where its own
 * attributes give none.
 * @throw InputError if the algorithm heeds marks and a rate is missing from the maps
 */
void ApplyHpccEcn(const HpccConfig& config, Fabric& fabric);

} // namespace ns3::rdma

#endif // RDMA_HPCC_SETTINGS_H
