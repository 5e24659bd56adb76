// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCENARIO_OPTIONS_H
#define RDMA_SCENARIO_OPTIONS_H

#include "ns3/rdma-strict-command-line.h"

namespace ns3::rdma
{

/// A scenario as the user words it. An empty text leaves the choice to the default.
struct ScenarioOptions
{
    std::string topology;
    std::string workload;
    std::string cc;
    std::string routing;
    std::string fail;
    std::string stop;
    std::string seed;
    std::string out;
    std::string threads;
    std::string hpccConfig;
    std::string pcap;
    std::string series;
    std::string interval;
    bool eager{false};
    bool needsWorkload{true}; ///< False for a program that brings traffic of its own.
    std::map<std::string, std::string> features; ///< By the names in ScenarioFeatures.
    AttributeSettings attributes;

    /// Have @p line fill these in. They must stay where they are until it has parsed.
    void AddTo(StrictCommandLine& line);

    /// @return the kinds and keys of every SPEC, for --help
    static std::string GetHelp();
};

} // namespace ns3::rdma

#endif // RDMA_SCENARIO_OPTIONS_H
