// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ERROR_H
#define RDMA_ERROR_H

#include <stdexcept>

namespace ns3::rdma
{

/**
 * Input that cannot be run. The message is for the user: it gives the place (such as
 * "flows.txt:12: "), the cause and, where there is one, the fix. Programs exit with status 2.
 */
class InputError : public std::runtime_error
{
  public:
    using std::runtime_error::runtime_error;
};

} // namespace ns3::rdma

#endif // RDMA_ERROR_H
