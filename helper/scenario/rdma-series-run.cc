// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-series-run.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace ns3::rdma
{

namespace
{

/// A folder for files that no one wants, which is removed with it.
struct ScratchFolder
{
    ScratchFolder()
    {
        std::error_code none;
        path = std::filesystem::temp_directory_path(none) / "rdma-XXXXXX";
        if (!mkdtemp(path.data()))
        {
            throw InputError("cannot make " + path + ": " + std::strerror(errno));
        }
    }

    ~ScratchFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }

    std::string path;
};

} // namespace

RunSummary
RunOneOfSeries(ScenarioOptions options,
               const std::function<RunSummary(Scenario&)>& drive,
               const std::function<void(const std::string&)>& warn)
{
    std::optional<ScratchFolder> scratch;
    if (options.out.empty() && !options.hpccConfig.empty())
    {
        options.out = scratch.emplace().path;
    }
    Scenario scenario(std::move(options), warn);
    RunSummary summary = drive(scenario);
    if (summary.partial)
    {
        throw RunInterrupted();
    }
    return summary;
}

} // namespace ns3::rdma
