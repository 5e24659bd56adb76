// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PROCESS_POOL_H
#define RDMA_PROCESS_POOL_H

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * Run tasks 0 to @p count - 1, each in a forked process, since a process has only one simulator.
 * @param jobs how many may run at once. With 1 they run in this process.
 * @return the bytes that each task gave, in the tasks' order
 * @throw InputError with the cause of a task's failure, having ended the others
 */
std::vector<std::string> RunInProcesses(size_t count,
                                        uint32_t jobs,
                                        const std::function<std::string(size_t)>& task);

} // namespace ns3::rdma

#endif // RDMA_PROCESS_POOL_H
