// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_WORMHOLE_OPTIONS_H
#define RDMA_WORMHOLE_OPTIONS_H

#include "rdma-wormhole-curve.h"

#include <map>

namespace ns3::rdma
{

/// What the user asked of the rdma-wormhole program.
struct WormholeOptions
{
    enum class Job
    {
        CURVE,
        VALIDATE,
        VALIDATE_GRID,
    };

    WormholeScenario scenario;
    Job job;
    WormholeCurve::Methods methods;
    std::optional<double> rate; ///< The one load to run, in place of a sweep.
    uint32_t loads;
    uint64_t messages; ///< As for MeasureWormhole.
    uint64_t seed;
    std::string out;
    std::map<std::string, std::string> settings; ///< Every option in force, as text.
};

/**
 * Read the command line of rdma-wormhole. It ends the program after --help.
 * @param file the program's __FILE__
 * @throw InputError that names the option
 */
WormholeOptions ParseWormholeOptions(const std::string& file, int argc, char* argv[]);

} // namespace ns3::rdma

#endif // RDMA_WORMHOLE_OPTIONS_H
