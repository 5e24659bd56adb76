// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SCRIPT_POLICY_H
#define RDMA_SCRIPT_POLICY_H

#include "rdma-policy.h"

namespace ns3::rdma
{

/// The extra file of a TorchScript archive that holds a policy's format, version and layout.
constexpr const char* SCRIPT_POLICY_HEADER = "rdma-policy.json";

/// A frozen policy that PyTorch has exported: a module from a matrix of floats to another.
class ScriptPolicy : public GuidePolicy
{
  public:
    /**
     * @param archive the bytes that torch.jit.save wrote
     * @param layout the columns that Decide will give it and expect of it
     * @throw InputError if libtorch cannot load it
     */
    ScriptPolicy(const std::string& archive, const PolicyLayout& layout);
    ~ScriptPolicy() override;

    /// @return the text of SCRIPT_POLICY_HEADER, which is empty if the archive has none
    const std::string& GetHeader() const;

    /// @throw InputError if the module fails, or gives another shape
    std::vector<float> Decide(const std::vector<float>& observations) override;

  private:
    struct Script;

    std::unique_ptr<Script> m_script;
    int64_t m_inputs;
    int64_t m_outputs;
};

} // namespace ns3::rdma

#endif // RDMA_SCRIPT_POLICY_H
