// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-interruption.h"

#include <atomic>

namespace ns3::rdma
{

namespace
{

std::atomic<bool> g_interrupted{false};

void
Note(int signal)
{
    g_interrupted = true;
    std::signal(signal, SIG_DFL);
}

} // namespace

Interruption::Interruption()
    : m_previousInterrupt(std::signal(SIGINT, Note)),
      m_previousTerminate(std::signal(SIGTERM, Note))
{
}

Interruption::~Interruption()
{
    std::signal(SIGINT, m_previousInterrupt);
    std::signal(SIGTERM, m_previousTerminate);
    g_interrupted = false;
}

bool
Interruption::HasCome()
{
    return g_interrupted;
}

} // namespace ns3::rdma
