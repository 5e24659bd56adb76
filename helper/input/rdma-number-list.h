// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NUMBER_LIST_H
#define RDMA_NUMBER_LIST_H

#include <cstdint>
#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * Read numbers and ranges such as "0/4-7", as a SPEC names hosts.
 * @param count the numbers run from 0 to one less than this
 * @return the numbers in the order given
 * @throw InputError for one that is out of range or named twice
 */
std::vector<uint32_t> ParseHostList(const std::string& list, uint32_t count);

} // namespace ns3::rdma

#endif // RDMA_NUMBER_LIST_H
