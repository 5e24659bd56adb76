// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORKER_POOL_H
#define RDMA_WORKER_POOL_H

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ns3::rdma
{

/// Threads that run one short job after another, and so spin for a while before they sleep.
class WorkerPool
{
  public:
    /// @param workers how many there are, the calling thread included
    explicit WorkerPool(uint32_t workers);
    ~WorkerPool();

    /// Call @p job with each worker's number, on that worker, and wait for all.
    void Run(const std::function<void(uint32_t)>& job);

  private:
    void Work(uint32_t worker);
    void Start(const std::function<void(uint32_t)>* job);

    const std::function<void(uint32_t)>* m_job{nullptr}; ///< Null tells the workers to end.
    alignas(64) std::atomic<uint64_t> m_round{0};
    alignas(64) std::atomic<uint32_t> m_unfinished{0};
    std::mutex m_mutex;
    std::condition_variable m_started;
    std::vector<std::thread> m_threads;
};

} // namespace ns3::rdma

#endif // RDMA_WORKER_POOL_H
