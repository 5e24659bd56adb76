// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-output-folder.h"

#include "rdma-output-file.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fnmatch.h>
#include <set>
#include <unistd.h>

namespace ns3::rdma
{

namespace
{

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Names
FindEarlierResults(const fs::path& folder, Names patterns)
{
    patterns.insert(patterns.end(),
                    {"flows.csv",
                     "summary.json",
                     "collectives.csv",
                     "fct.txt",
                     "pfc.txt",
                     "qlen.txt",
                     "rates.csv",
                     "queues.csv",
                     "links.csv",
                     "pauses.csv",
                     "node-*-port-*.pcap"});
    // A curve belongs to the summary that is about to go, unless it is a training's.
    if (fs::exists(folder / "summary.json") && !fs::exists(folder / "policy.json"))
    {
        patterns.insert(patterns.end(), {"curve.csv", "curve.png"});
    }
    for (const std::string& pattern : Names(patterns))
    {
        patterns.push_back(OutputFile::GetPartialPath(pattern));
    }
    Names found;
    for (const fs::path& path : fs::directory_iterator(folder))
    {
        if (std::any_of(patterns.begin(), patterns.end(), [&](const std::string& pattern) {
                return fnmatch(pattern.c_str(), path.filename().c_str(), 0) == 0;
            }))
        {
            found.push_back(path);
        }
    }
    return found;
}

void
CheckReplaceable(const std::string& output, const Names& inputs)
{
    if (fs::is_directory(output))
    {
        throw InputError(output + ": a folder is in the way of this output file; move it");
    }
    for (const std::string& input : inputs)
    {
        std::error_code missing;
        if (fs::is_regular_file(output) && fs::equivalent(output, input, missing))
        {
            throw InputError(output + ": the results would replace the input file " + input +
                             "; rename it or send the results elsewhere");
        }
    }
}

void
CheckWritable(const std::string& output)
{
    const fs::path target =
        fs::exists(output) ? fs::path(output) : fs::absolute(output).parent_path() / ".";
    if (access(target.c_str(), W_OK) != 0)
    {
        throw InputError(output + ": cannot write here: " + std::strerror(errno));
    }
}

void
CheckDistinct(const Names& outputs)
{
    std::set<fs::path> seen;
    for (const std::string& output : outputs)
    {
        // Several outputs may go to one device, such as /dev/null.
        if (!fs::is_other(output) &&
            !seen.insert(fs::weakly_canonical(fs::absolute(output))).second)
        {
            throw InputError(output + ": two outputs would go to this file; rename one");
        }
    }
}

} // namespace

OutputFolder::OutputFolder(std::string path,
                           const Names& inputs,
                           const Names& otherOutputs,
                           const Names& moreNames)
    : m_path(std::move(path))
{
    try
    {
        Names earlier;
        Names outputs = otherOutputs;
        if (!m_path.empty())
        {
            fs::create_directories(m_path);
            CheckWritable(m_path);
            earlier = FindEarlierResults(m_path, moreNames);
            outputs.insert(outputs.end(), {GetPath("flows.csv"), GetPath("summary.json")});
        }
        CheckDistinct(outputs);
        for (const std::string& output : otherOutputs)
        {
            CheckReplaceable(output, inputs);
            CheckWritable(output);
        }
        for (const std::string& result : earlier)
        {
            CheckReplaceable(result, inputs);
        }
        for (const std::string& result : earlier)
        {
            fs::remove(result);
        }
    }
    catch (const fs::filesystem_error& error)
    {
        throw InputError(error.path1().string() + ": cannot write here: " + error.code().message());
    }
}

std::string
OutputFolder::GetPath(const std::string& name) const
{
    return fs::path(m_path) / name;
}

} // namespace ns3::rdma
