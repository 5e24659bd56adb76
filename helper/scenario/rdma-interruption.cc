// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-interruption.h"

#include <atomic>
#include <chrono>

namespace ns3::rdma
{

namespace
{

using Clock = std::chrono::steady_clock;

std::atomic<int> g_living{0};
std::atomic<bool> g_interrupted{false};
std::atomic<Clock::time_point> g_firstSignal;

void
Note(int signal)
{
    // Wrappers such as timeout send one signal to the process and at once another to its group.
    if (g_living > 0 && !g_interrupted)
    {
        g_firstSignal = Clock::now();
        g_interrupted = true;
    }
    else if (Clock::now() - g_firstSignal.load() >= std::chrono::seconds(1))
    {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

} // namespace

Interruption::Interruption()
{
    ++g_living;
    m_previousInterrupt = std::signal(SIGINT, Note);
    m_previousTerminate = std::signal(SIGTERM, Note);
}

Interruption::~Interruption()
{
    // After a signal, Note stands in for the default action, in case its twin is still to come.
    const auto restore = [](int signal, void (*previous)(int)) {
        std::signal(signal, g_interrupted && previous == SIG_DFL ? Note : previous);
    };
    restore(SIGINT, m_previousInterrupt);
    restore(SIGTERM, m_previousTerminate);
    if (--g_living == 0)
    {
        g_interrupted = false;
    }
}

bool
Interruption::HasCome()
{
    return g_interrupted;
}

void
Interruption::Check()
{
    if (HasCome())
    {
        throw RunInterrupted();
    }
}

} // namespace ns3::rdma
