// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-script-policy.h"

#include "ns3/rdma-error.h"

#include <ATen/Parallel.h>
#include <ATen/ops/tensor.h>
#include <sstream>
#include <torch/csrc/jit/serialization/import.h>

namespace ns3::rdma
{

namespace
{

/// @return the cause of one of libtorch's errors, without its C++ stack
std::string
GetCause(const std::exception& error)
{
    const auto* own = dynamic_cast<const c10::Error*>(&error);
    return own ? own->what_without_backtrace() : error.what();
}

} // namespace

struct ScriptPolicy::Script
{
    torch::jit::ExtraFilesMap files{{SCRIPT_POLICY_HEADER, ""}};
    torch::jit::Module module;
};

ScriptPolicy::ScriptPolicy(const std::string& archive, const PolicyLayout& layout)
    : m_script(std::make_unique<Script>()),
      m_inputs(layout.observation.size()),
      m_outputs(layout.action.size())
{
    at::set_num_threads(1);
    try
    {
        std::istringstream stream(archive);
        m_script->module = torch::jit::load(stream, at::Device(at::kCPU), m_script->files);
        m_script->module.eval();
    }
    catch (const std::exception& error)
    {
        throw InputError("it is cut short, or is not from torch.jit.save: " + GetCause(error));
    }
}

ScriptPolicy::~ScriptPolicy() = default;

const std::string&
ScriptPolicy::GetHeader() const
{
    return m_script->files.at(SCRIPT_POLICY_HEADER);
}

std::vector<float>
ScriptPolicy::Decide(const std::vector<float>& observations)
{
    const c10::InferenceMode inference;
    const int64_t rows = observations.size() / m_inputs;
    at::Tensor actions;
    try
    {
        const at::Tensor input =
            at::tensor(at::ArrayRef<float>(observations)).view({rows, m_inputs});
        actions = m_script->module.forward({input}).toTensor().to(at::kFloat).contiguous();
    }
    catch (const std::exception& error)
    {
        throw InputError("the module fails on rows of " + std::to_string(m_inputs) +
                         " floats: " + GetCause(error));
    }
    if (actions.dim() != 2 || actions.size(0) != rows || actions.size(1) != m_outputs)
    {
        throw InputError(c10::str("the module gives a tensor of shape ",
                                  actions.sizes(),
                                  ", not [",
                                  rows,
                                  ", ",
                                  m_outputs,
                                  "]"));
    }
    return {actions.data_ptr<float>(), actions.data_ptr<float>() + actions.numel()};
}

} // namespace ns3::rdma
