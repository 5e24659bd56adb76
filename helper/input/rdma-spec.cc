// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-spec.h"

#include "rdma-quantity.h"
#include "rdma-suggest.h"
#include "rdma-user-text.h"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

namespace ns3::rdma
{

Spec::Spec(const std::string& text)
    : m_text(text)
{
    const size_t colon = text.find(':');
    m_kind = boost::trim_copy(text.substr(0, colon));
    m_argument = colon == std::string::npos ? "" : text.substr(colon + 1);
}

const std::string&
Spec::GetKind() const
{
    return m_kind;
}

const std::string&
Spec::GetArgument() const
{
    return m_argument;
}

std::map<std::string, std::string>
Spec::GetValues() const
{
    std::map<std::string, std::string> values;
    std::istringstream items(boost::trim_copy(m_argument));
    for (std::string item; std::getline(items, item, ',');)
    {
        const size_t equals = item.find('=');
        if (equals == std::string::npos)
        {
            Refuse("expected key=value between commas, not " + QuoteInput(item));
        }
        const std::string key = boost::trim_copy(item.substr(0, equals));
        if (!values.emplace(key, boost::trim_copy(item.substr(equals + 1))).second)
        {
            Refuse("the key " + QuoteInput(key) + " is given twice");
        }
    }
    return values;
}

template <typename T, typename Parser>
T
Spec::Get(const std::string& key, const std::optional<T>& fallback, Parser parse) const
{
    const auto values = GetValues();
    const auto found = values.find(key);
    if (found == values.end())
    {
        if (!fallback)
        {
            Refuse(m_kind + " needs " + key + "=");
        }
        return *fallback;
    }
    if (found->second.empty())
    {
        Refuse(key + " has no value");
    }
    return WithPlace([&] { return parse(found->second); }, key);
}

bool
Spec::Has(const std::string& key) const
{
    return GetValues().count(key) != 0;
}

std::string
Spec::GetText(const std::string& key, std::optional<std::string> fallback) const
{
    return Get(key, fallback, [](const std::string& text) { return text; });
}

uint64_t
Spec::GetInteger(const std::string& key,
                 uint64_t min,
                 uint64_t max,
                 std::optional<uint64_t> fallback) const
{
    return Get(key, fallback, [=](const std::string& text) {
        return ParseInteger(text, min, max);
    });
}

double
Spec::GetNumber(const std::string& key,
                double min,
                double max,
                std::optional<double> fallback) const
{
    return Get(key, fallback, [=](const std::string& text) { return ParseNumber(text, min, max); });
}

uint64_t
Spec::GetBytes(const std::string& key, std::optional<uint64_t> fallback) const
{
    return Get(key, fallback, [](const std::string& text) { return ParseBytes(text); });
}

BitsPerSecond
Spec::GetRate(const std::string& key, std::optional<BitsPerSecond> fallback) const
{
    return Get(key, fallback, ParseRate);
}

Picoseconds
Spec::GetTime(const std::string& key, std::optional<Picoseconds> fallback) const
{
    return Get(key, fallback, [](const std::string& text) { return ParseTime(text); });
}

void
Spec::CheckKeys(const std::vector<std::string>& known) const
{
    for (const auto& [key, value] : GetValues())
    {
        if (std::find(known.begin(), known.end(), key) == known.end())
        {
            Refuse(m_kind + " has no key " + QuoteInput(key) + SuggestName(key, known));
        }
    }
}

void
Spec::Refuse(const std::string& cause) const
{
    throw InputError(QuoteInput(m_text) + ": " + cause);
}

} // namespace ns3::rdma
