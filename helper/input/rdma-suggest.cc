// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-suggest.h"

#include "rdma-user-text.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <numeric>

namespace ns3::rdma
{

namespace
{

/// @return the insertions, deletions, changes and swaps of neighbours that turn @p a into @p b
size_t
CountEdits(const std::string& a, const std::string& b)
{
    std::vector<size_t> older(b.size() + 1);
    std::vector<size_t> previous(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i)
    {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j)
        {
            const size_t change = previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, change});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
            {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

std::optional<std::string>
FindNearestName(const std::string& name, const std::vector<std::string>& known)
{
    const std::string typed = FoldCase(name);
    std::optional<std::string> nearest;
    size_t fewest = std::string::npos;
    for (const std::string& candidate : known)
    {
        const std::string folded = FoldCase(candidate);
        const size_t longer = std::max(typed.size(), folded.size());
        const bool shortened = typed.size() >= 3 && folded.rfind(typed, 0) == 0;
        const size_t allowed = shortened ? longer : (longer + 1) / 3;
        if (longer - std::min(typed.size(), folded.size()) > allowed)
        {
            continue;
        }
        if (const size_t edits = CountEdits(typed, folded); edits <= allowed && edits < fewest)
        {
            fewest = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string
SuggestName(const std::string& name, const std::vector<std::string>& known)
{
    constexpr size_t MOST_LISTED = 24;
    if (const auto nearest = FindNearestName(name, known))
    {
        return "; did you mean '" + *nearest + "'?";
    }
    return known.empty() || known.size() > MOST_LISTED
               ? ""
               : "; choose from " + boost::join(known, ", ");
}

} // namespace ns3::rdma
