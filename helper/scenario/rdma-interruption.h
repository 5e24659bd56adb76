// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_INTERRUPTION_H
#define RDMA_INTERRUPTION_H

#include <csignal>

namespace ns3::rdma
{

/// While one lives, the first SIGINT or SIGTERM is only noted, so that results can be written.
class Interruption
{
  public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool HasCome();

  private:
    void (*m_previousInterrupt)(int);
    void (*m_previousTerminate)(int);
};

} // namespace ns3::rdma

#endif // RDMA_INTERRUPTION_H
