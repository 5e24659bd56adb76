// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_INTERRUPTION_H
#define RDMA_INTERRUPTION_H

#include "ns3/rdma-error.h"

#include <csignal>

namespace ns3::rdma
{

/// SIGINT or SIGTERM has cut one of a series of runs short. Programs exit with STATUS.
class RunInterrupted : public InputError
{
  public:
    static constexpr int STATUS = 130;

    /// @param kept what became of the results so far
    explicit RunInterrupted(const std::string& kept = "")
        : InputError(kept.empty() ? "interrupted" : "interrupted; " + kept)
    {
    }
};

/**
 * While one lives, SIGINT or SIGTERM is only noted, so that results can be written. A further one,
 * a second or more after the first, ends the process. They may be nested.
 */
class Interruption
{
  public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool HasCome();

    /// @throw RunInterrupted if one has come
    static void Check();

  private:
    void (*m_previousInterrupt)(int);
    void (*m_previousTerminate)(int);
};

} // namespace ns3::rdma

#endif // RDMA_INTERRUPTION_H
