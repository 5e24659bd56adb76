// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-number-list.h"

#include "rdma-quantity.h"
#include "rdma-user-text.h"

#include "ns3/rdma-error.h"

#include <boost/algorithm/string.hpp>

namespace ns3::rdma
{

std::vector<uint32_t>
ParseHostList(const std::string& list, uint32_t count)
{
    const auto parse = [&](const std::string& text) {
        const uint64_t number = ParseInteger(text);
        if (number >= count)
        {
            throw InputError("names host " + std::to_string(number) +
                             ", which does not exist: there are " + std::to_string(count) +
                             " to choose from, counted from 0");
        }
        return number;
    };
    std::vector<std::string> ranges;
    std::vector<uint32_t> numbers;
    std::vector<bool> named(count);
    for (const std::string& range : boost::split(ranges, list, boost::is_any_of("/")))
    {
        const size_t dash = range.find('-', 1);
        const uint64_t first = parse(range.substr(0, dash));
        const uint64_t last = dash == std::string::npos ? first : parse(range.substr(dash + 1));
        if (last < first)
        {
            throw InputError("has the range " + QuoteInput(range) + ", which runs backwards");
        }
        for (uint64_t number = first; number <= last; ++number)
        {
            if (named[number])
            {
                throw InputError("names host " + std::to_string(number) + " twice");
            }
            named[number] = true;
            numbers.push_back(number);
        }
    }
    return numbers;
}

} // namespace ns3::rdma
