// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCENARIO_PROGRAM_H
#define RDMA_SCENARIO_PROGRAM_H

#include "rdma-scenario.h"

namespace ns3::rdma
{

/// The main function of a program that takes the scenario options and runs one scenario.
struct ScenarioProgram
{
    std::string file;  ///< The program's __FILE__, which gives its name.
    std::string usage; ///< What --help says first.
    ScenarioOptions defaults{};
    std::function<void(Scenario&)> prepare{}; ///< Adds traces or traffic before the run.
    std::function<void()> report{};           ///< Prints more after the summary.

    /// @return the exit status
    int Run(int argc, char* argv[]) const;
};

} // namespace ns3::rdma

#endif // RDMA_SCENARIO_PROGRAM_H
