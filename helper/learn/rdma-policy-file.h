// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_POLICY_FILE_H
#define RDMA_POLICY_FILE_H

#include "ns3/rdma-actor-critic.h"

#include <map>

namespace ns3::rdma
{

/// One iteration of training.
struct CurvePoint
{
    uint64_t transitions; ///< Learnt from so far.
    float reward;         ///< The mean of this iteration's.
    /// The geometric mean, over held-out episodes, of the mean FCT over `fair`'s. 0 if not
    /// measured.
    float fctRatio;
};

/// A policy, and the training that made it. That is all it takes to go on training.
struct TrainedPolicy
{
    PolicyWeights weights;
    std::map<std::string, std::string> settings;
    std::vector<CurvePoint> curve;
    uint64_t recordedBytes{0}; ///< The length of the file of transitions, if one is kept.
    bool partial{false};       ///< It was written before the last iteration that was asked for.
    std::map<std::string, std::string> checksums; ///< Of the files that it learns from, by path.
};

/**
 * Open a policy from rdma-train, or a TorchScript archive.
 * @param path empty for the policy that ships with the module
 * @throw InputError if it is cut short, is something else, or was made for another @p layout
 */
std::shared_ptr<GuidePolicy> LoadPolicy(const std::string& path, const PolicyLayout& layout);

/// Like LoadPolicy, but only for a file from rdma-train.
TrainedPolicy ReadTrainedPolicy(const std::string& path, const PolicyLayout& layout);

/// Write with ReplaceFile.
void WriteTrainedPolicy(const std::string& path, const TrainedPolicy& policy);

/// @throw InputError if a file's version of its format is not the one that this release reads
void CheckFormatVersion(int64_t found, int64_t wanted);

/// @throw InputError that names the first difference, if a file's names of @p what are not the
/// program's
void CheckLayoutNames(const std::string& what,
                      const std::vector<std::string>& found,
                      const std::vector<std::string>& wanted);

} // namespace ns3::rdma

#endif // RDMA_POLICY_FILE_H
