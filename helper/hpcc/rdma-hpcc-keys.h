// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_KEYS_H
#define RDMA_HPCC_KEYS_H

#include "rdma-hpcc-config.h"

#include "ns3/rdma-text-reader.h"

#include <functional>
#include <map>
#include <string>

namespace ns3::rdma
{

/// How one key of an HPCC config is read.
struct HpccKey
{
    /// Checks and stores the values of the reader's line, given the key. It may be empty.
    std::function<void(const TextReader&, const std::string&, HpccConfig&)> read;
    bool hasEffect{true};
};

/// @return every key of the HPCC simulator, ConWeave, SimAI, ASTRA-sim and ns3-datacenter
const std::map<std::string, HpccKey>& GetHpccKeys();

} // namespace ns3::rdma

#endif // RDMA_HPCC_KEYS_H
