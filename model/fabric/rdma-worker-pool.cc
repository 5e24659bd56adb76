// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-worker-pool.h"

namespace ns3::rdma
{

namespace
{

constexpr uint32_t SPINS_PER_YIELD = 4096; ///< A few microseconds.
constexpr uint32_t SPINS_BEFORE_SLEEP = 1000 * SPINS_PER_YIELD;

/// Now and then, let a thread that has no core of its own run.
void
Rest(uint32_t spin)
{
    if (spin % SPINS_PER_YIELD == SPINS_PER_YIELD - 1)
    {
        std::this_thread::yield();
    }
}

} // namespace

WorkerPool::WorkerPool(uint32_t workers)
{
    for (uint32_t worker = 1; worker < workers; ++worker)
    {
        m_threads.emplace_back(&WorkerPool::Work, this, worker);
    }
}

WorkerPool::~WorkerPool()
{
    Start(nullptr);
    for (std::thread& thread : m_threads)
    {
        thread.join();
    }
}

void
WorkerPool::Start(const std::function<void(uint32_t)>* job)
{
    m_job = job;
    m_unfinished = m_threads.size();
    {
        const std::lock_guard lock(m_mutex);
        ++m_round;
    }
    m_started.notify_all();
}

void
WorkerPool::Run(const std::function<void(uint32_t)>& job)
{
    Start(&job);
    job(0);
    for (uint32_t spin = 0; m_unfinished > 0; ++spin)
    {
        Rest(spin);
    }
}

void
WorkerPool::Work(uint32_t worker)
{
    for (uint64_t round = 1;; ++round)
    {
        for (uint32_t spin = 0; spin < SPINS_BEFORE_SLEEP && m_round < round; ++spin)
        {
            Rest(spin);
        }
        if (m_round < round)
        {
            std::unique_lock lock(m_mutex);
            m_started.wait(lock, [&] { return m_round >= round; });
        }
        if (!m_job)
        {
            return;
        }
        (*m_job)(worker);
        --m_unfinished;
    }
}

} // namespace ns3::rdma
