// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PROGRAM_H
#define RDMA_PROGRAM_H

#include <cstdint>
#include <functional>
#include <string>

namespace ns3::rdma
{

/// The highest run number whose random numbers do not overlap those of another of ns-3's streams.
constexpr uint64_t MAX_RANDOM_RUN = (uint64_t{1} << 51) - 1;

/**
 * @param program its name, for messages
 * @param body its work
 * @param distributable whether it may run on several MPI ranks
 * @return its exit status: 2, with a message, after an InputError or for want of memory, and 130
 * after RunInterrupted
 */
int RunRefusingBadInput(const std::string& program,
                        const std::function<void()>& body,
                        bool distributable = false);

/// Like RunRefusingBadInput, but @p body gives the status of a run that is not refused.
int RunWithExitStatus(const std::string& program,
                      const std::function<int()>& body,
                      bool distributable = false);

/// @return a function that prints a warning of @p program on standard error, once for all MPI ranks
std::function<void(const std::string&)> MakeWarningPrinter(const std::string& program);

/**
 * The main function of a script that has no options of its own. It takes attributes, --RngRun and
 * --RngSeed as ns-3's CommandLine does, starts MPI under mpiexec, and refuses bad input as the
 * programs do.
 * @param file the script's __FILE__
 * @param usage what --help says first
 * @return the exit status
 */
int RunScript(const std::string& file,
              const std::string& usage,
              int argc,
              char* argv[],
              const std::function<void()>& body);

} // namespace ns3::rdma

#endif // RDMA_PROGRAM_H
