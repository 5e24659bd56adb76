// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-config.h"

#include "rdma-hpcc-keys.h"

#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <locale>
#include <set>
#include <vector>

namespace ns3::rdma
{

namespace
{

/// The keys of a file that are not used as they stand.
class UnusedKeys
{
  public:
    void Add(const std::string& reason, const std::string& key)
    {
        m_keys[reason].insert(key);
    }

    void AddUnknown(const TextReader& reader, const std::string& key)
    {
        constexpr uint32_t MOST_UNKNOWN = 200;
        if (++m_unknown > MOST_UNKNOWN)
        {
            reader.Refuse("more than " + std::to_string(MOST_UNKNOWN) + " keys are unknown");
        }
        std::vector<std::string> known;
        for (const auto& entry : GetHpccKeys())
        {
            known.push_back(entry.first);
        }
        const auto nearest = FindNearestName(key, known);
        Add("unknown", QuoteInput(key) + (nearest ? " (did you mean " + *nearest + "?)" : ""));
    }

    std::string Describe(const std::string& path) const
    {
        std::string text;
        for (const auto& [reason, keys] : m_keys)
        {
            text += (text.empty() ? path + ": " : "; ") + reason + ": " + boost::join(keys, ", ");
        }
        return text;
    }

  private:
    std::map<std::string, std::set<std::string>> m_keys; ///< By reason.
    uint32_t m_unknown{0};
};

std::string
ToUpper(std::string_view word)
{
    return boost::to_upper_copy(std::string(word), std::locale::classic());
}

/// @return whether the line is meant as a setting, and is not a title or prose
bool
LooksLikeSetting(const TextReader& reader)
{
    const std::string_view word = reader.GetField(0);
    const bool capitals = word == ToUpper(word) && word != FoldCase(word);
    return word.find('_') != std::string::npos ||
           (reader.GetNFields() == 2 && (capitals || LooksLikeNumber(reader.GetField(1))));
}

/// The HPCC simulator would read a key anywhere, so one that is passed over here must not be lost.
void
RefuseSecondSetting(const TextReader& reader)
{
    for (size_t column = 1; column + 1 < reader.GetNFields(); ++column)
    {
        const std::string word(reader.GetField(column));
        if (GetHpccKeys().count(word) != 0 && LooksLikeNumber(reader.GetField(column + 1)))
        {
            reader.Refuse(word + " must start a line of its own; start a comment with #");
        }
    }
}

void
ReadLine(const TextReader& reader, HpccConfig& config, UnusedKeys& unused)
{
    RefuseSecondSetting(reader);
    const std::string word = ToUpper(reader.GetField(0));
    const std::string key =
        word.find('_') == std::string::npos
            ? word
            : word.substr(0, word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"));
    const auto found = GetHpccKeys().find(key);
    if (found == GetHpccKeys().end())
    {
        if (LooksLikeSetting(reader))
        {
            unused.AddUnknown(reader, std::string(reader.GetField(0)));
        }
        return;
    }
    if (key != word || reader.GetField(1) == "=")
    {
        reader.Refuse("write '" + key + " value', with only a space between them");
    }
    if (found->second.read)
    {
        found->second.read(reader, key, config);
    }
    if (!found->second.hasEffect)
    {
        unused.Add("no effect here", key);
    }
    else if (config.Has(key))
    {
        unused.Add("repeated, and the last wins", key);
    }
    config.places[key] = reader.GetPlace();
}

void
CheckTogether(const HpccConfig& config)
{
    if (config.places.empty())
    {
        throw InputError(config.path + ": there is no config here: expected lines of 'KEY value'");
    }
    for (const auto& [rate, kMin] : config.kMinMap)
    {
        const auto kMax = config.kMaxMap.find(rate);
        if (kMax != config.kMaxMap.end() && kMin > kMax->second)
        {
            throw InputError(config.GetPlace("KMIN_MAP") + ": KMIN_MAP is above KMAX_MAP at " +
                             FormatRate(rate));
        }
    }
}

template <typename T>
T
FindRate(const HpccConfig& config,
         const std::string& key,
         const std::map<BitsPerSecond, T>& values,
         BitsPerSecond rate)
{
    const auto found = values.find(rate);
    if (found == values.end())
    {
        throw InputError(config.GetPlace(key) + ": " + key + " has no entry for the links of " +
                         FormatRate(rate) + "; add the rate " + std::to_string(rate));
    }
    return found->second;
}

} // namespace

HpccConfig::Ecn
HpccConfig::GetEcn(BitsPerSecond rate) const
{
    return {FindRate(*this, "KMIN_MAP", kMinMap, rate),
            FindRate(*this, "KMAX_MAP", kMaxMap, rate),
            FindRate(*this, "PMAX_MAP", pMaxMap, rate)};
}

bool
HpccConfig::Has(const std::string& key) const
{
    return places.count(key) != 0;
}

std::string
HpccConfig::GetPlace(const std::string& key) const
{
    return Has(key) ? places.at(key) : path;
}

HpccConfig
ReadHpccConfig(const std::string& path)
{
    HpccConfig config;
    config.path = path;
    UnusedKeys unused;
    for (TextReader reader(path); reader.NextLine();)
    {
        ReadLine(reader, config, unused);
    }
    CheckTogether(config);
    config.warning = unused.Describe(path);
    return config;
}

} // namespace ns3::rdma
