// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ERROR_H
#define RDMA_ERROR_H

#include <stdexcept>
#include <string>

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

/// @return the result of @p action, having put @p place before any InputError
template <typename Action>
auto
AtPlace(const std::string& place, Action action)
{
    try
    {
        return action();
    }
    catch (const InputError& error)
    {
        throw InputError(place + ": " + error.what());
    }
}

} // namespace ns3::rdma

#endif // RDMA_ERROR_H
