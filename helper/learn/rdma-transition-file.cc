// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-transition-file.h"

#include "rdma-policy-file.h"

#include "ns3/rdma-text-reader.h"

#include <boost/algorithm/string/join.hpp>
#include <cstring>
#include <filesystem>
#include <iomanip>

namespace ns3::rdma
{

namespace
{

constexpr const char* TRANSITIONS_FORMAT = "rdma-transitions";
constexpr uint64_t TRANSITIONS_VERSION = 1;
/// Squares and sums of larger values would overflow a float.
constexpr double MAX_VALUE = 1e12;

std::vector<std::string>
GetColumns(const PolicyLayout& layout)
{
    std::vector<std::string> columns = layout.observation;
    for (const std::string& name : layout.action)
    {
        columns.push_back("action_" + name);
    }
    columns.insert(columns.end(), {"log_probability", "reward", "last"});
    return columns;
}

/// Call @p visit with each part of a trajectory and its width, in the order of the columns.
template <typename Steps, typename Visitor>
void
ForEachPart(Steps& trajectory, const PolicyLayout& layout, Visitor visit)
{
    visit(trajectory.observations, layout.observation.size());
    visit(trajectory.actions, layout.action.size());
    visit(trajectory.logProbabilities, 1);
    visit(trajectory.rewards, 1);
}

void
ReadHeader(TextReader& reader, const std::vector<std::string>& columns)
{
    if (!reader.NextLine() || reader.GetField(0) != TRANSITIONS_FORMAT)
    {
        reader.Refuse(std::string("it is not a file of transitions, which starts with ") +
                      TRANSITIONS_FORMAT);
    }
    const int64_t version = reader.GetInteger(1, "version", 0, INT64_MAX);
    reader.WithPlace([&] { CheckFormatVersion(version, TRANSITIONS_VERSION); });
    std::vector<std::string> found;
    for (const bool any = reader.NextLine(); any && found.size() < reader.GetNFields();)
    {
        found.emplace_back(reader.GetField(found.size()));
    }
    reader.WithPlace([&] { CheckLayoutNames("layout", found, columns); });
}

} // namespace

uint64_t
RecordTransitions(const std::string& path,
                  uint64_t keep,
                  const PolicyLayout& layout,
                  const std::vector<Trajectory>& trajectories)
{
    if (keep > 0)
    {
        if (std::error_code error; std::filesystem::file_size(path, error) < keep || error)
        {
            throw InputError(path + " no longer holds the transitions recorded so far");
        }
        std::filesystem::resize_file(path, keep);
    }
    std::ofstream file(path, keep > 0 ? std::ios::app : std::ios::trunc);
    file.imbue(std::locale::classic());
    file << std::setprecision(std::numeric_limits<float>::max_digits10);
    if (keep == 0)
    {
        file << TRANSITIONS_FORMAT << ',' << TRANSITIONS_VERSION << '\n'
             << boost::join(GetColumns(layout), ",") << '\n';
    }
    for (const Trajectory& trajectory : trajectories)
    {
        for (size_t step = 0; step < trajectory.rewards.size(); ++step)
        {
            ForEachPart(trajectory, layout, [&](const std::vector<float>& values, size_t width) {
                std::copy_n(values.begin() + step * width,
                            width,
                            std::ostream_iterator<float>(file, ","));
            });
            file << (step + 1 == trajectory.rewards.size()) << '\n';
        }
    }
    file.close();
    std::error_code error;
    const uint64_t length = std::filesystem::file_size(path, error);
    if (!file || error)
    {
        throw InputError("cannot write " + path + ": " +
                         (file ? error.message() : std::strerror(errno)));
    }
    return length;
}

std::vector<Trajectory>
ReadTransitions(const std::string& path, const PolicyLayout& layout)
{
    const std::vector<std::string> columns = GetColumns(layout);
    const std::string heading = boost::join(columns, ",");
    TextReader reader(path);
    ReadHeader(reader, columns);
    std::vector<Trajectory> trajectories;
    Trajectory open;
    while (reader.NextLine())
    {
        reader.ExpectFields(columns.size(), columns.size(), heading);
        size_t column = 0;
        ForEachPart(open, layout, [&](std::vector<float>& values, size_t width) {
            for (const size_t end = column + width; column < end; ++column)
            {
                values.push_back(reader.GetNumber(column, columns[column], -MAX_VALUE, MAX_VALUE));
            }
        });
        if (reader.GetInteger(column, "last", 0, 1))
        {
            trajectories.push_back(std::exchange(open, {}));
        }
    }
    if (!open.rewards.empty())
    {
        reader.Refuse("it is cut short: the final row's \"last\" is not 1");
    }
    if (CountTransitions(trajectories) == 0)
    {
        reader.Refuse("it holds no transitions");
    }
    return trajectories;
}

} // namespace ns3::rdma
