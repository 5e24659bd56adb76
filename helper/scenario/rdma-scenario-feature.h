// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCENARIO_FEATURE_H
#define RDMA_SCENARIO_FEATURE_H

#include <functional>
#include <map>
#include <string>

namespace ns3::rdma
{

class Scenario;

/// A scenario option that a file of its own, or a user's script, adds.
struct ScenarioFeature
{
    std::string help; ///< One line.
    /// Called if the option is given, once the fabric and the workload exist and before any output.
    std::function<void(const std::string& value, Scenario& scenario)> install;
    /// Gives more text for --help. It may be empty.
    std::function<std::string()> details;
};

/// @return the features by their options' names
inline std::map<std::string, ScenarioFeature>&
ScenarioFeatures()
{
    static std::map<std::string, ScenarioFeature> features;
    return features;
}

} // namespace ns3::rdma

#endif // RDMA_SCENARIO_FEATURE_H
