// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-worker-pool.h"

namespace ns3::rdma
{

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
    while (m_unfinished > 0)
    {
        std::this_thread::yield();
    }
}

void
WorkerPool::Work(uint32_t worker)
{
    constexpr int SPINS = 5000; // About a millisecond.
    for (uint64_t round = 1;; ++round)
    {
        for (int spin = 0; spin < SPINS && m_round < round; ++spin)
        {
            std::this_thread::yield();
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
