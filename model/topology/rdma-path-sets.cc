// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-path-sets.h"

#include <algorithm>
#include <functional>

namespace ns3::rdma
{

namespace
{

constexpr size_t MAX_PROFILES = 16;

bool
IsNoSlower(const PathProfile& a, const PathProfile& b)
{
    return a.delay <= b.delay && std::equal(a.byteTimes.begin(),
                                            a.byteTimes.end(),
                                            b.byteTimes.begin(),
                                            std::less_equal<>());
}

void
TakeBestOfBoth(PathProfile& path, const PathProfile& other)
{
    path.delay = std::min(path.delay, other.delay);
    for (size_t link = 0; link < path.byteTimes.size(); ++link)
    {
        path.byteTimes[link] = std::min(path.byteTimes[link], other.byteTimes[link]);
    }
}

PathProfile
Concatenate(PathProfile path, const PathProfile& next)
{
    path.byteTimes.insert(path.byteTimes.end(), next.byteTimes.begin(), next.byteTimes.end());
    path.delay = SaturatingSum(path.delay, next.delay);
    return path;
}

void
Insert(std::vector<PathProfile>& profiles, const PathProfile& path)
{
    const auto beatsIt = [&](const PathProfile& known) { return IsNoSlower(known, path); };
    const auto isBeaten = [&](const PathProfile& known) { return IsNoSlower(path, known); };
    if (std::any_of(profiles.begin(), profiles.end(), beatsIt))
    {
        return;
    }
    profiles.erase(std::remove_if(profiles.begin(), profiles.end(), isBeaten), profiles.end());
    if (profiles.size() == MAX_PROFILES)
    {
        const auto isNearer = [&](const PathProfile& a, const PathProfile& b) {
            return std::abs(a.delay - path.delay) < std::abs(b.delay - path.delay);
        };
        TakeBestOfBoth(*std::min_element(profiles.begin(), profiles.end(), isNearer), path);
    }
    else
    {
        profiles.push_back(path);
    }
}

} // namespace

PathSummary
PathSummary::Of(const LinkProperties& link)
{
    return {1, link.delay, ByteTime(link.rate), link.rate};
}

PathSummary
PathSummary::Then(const PathSummary& next) const
{
    if (links == 0 || next.links == 0)
    {
        return links == 0 ? next : *this;
    }
    return {links + next.links,
            SaturatingSum(delay, next.delay),
            byteTime + next.byteTime,
            std::min(bottleneck, next.bottleneck)};
}

bool
PathSummary::IsBetterThan(const PathSummary& other) const
{
    constexpr double FRAME_SIZE = 1000;
    const double lead = double(other.delay - delay) + FRAME_SIZE * (other.byteTime - byteTime);
    return lead > 0 || (lead == 0 && bottleneck > other.bottleneck);
}

PathSets::PathSets()
    : m_sets(2)
{
    m_sets[NO_LINKS].profiles.emplace_back();
}

PathSets::Id
PathSets::Add(Set set)
{
    constexpr size_t OVERHEAD = 128;
    m_bytes += (set.profiles.size() + 1) * (set.best.links * sizeof(double) + OVERHEAD);
    m_sets.push_back(std::move(set));
    return m_sets.size() - 1;
}

PathSets::Id
PathSets::OfLink(const LinkProperties& link)
{
    Id& id = m_links[{link.rate, link.delay}];
    if (id == NO_PATH)
    {
        const PathProfile path{{ByteTime(link.rate)}, link.delay};
        id = Add({{path}, path, PathSummary::Of(link)});
    }
    return id;
}

PathSets::Id
PathSets::Join(Id a, Id b)
{
    if (a == NO_PATH || b == NO_LINKS)
    {
        return a;
    }
    if (b == NO_PATH || a == NO_LINKS)
    {
        return b;
    }
    Id& id = m_joined[uint64_t{a} << 32 | b];
    if (id == NO_PATH)
    {
        Set set{{}, Concatenate(Get(a).envelope, Get(b).envelope), Get(a).best.Then(Get(b).best)};
        for (const PathProfile& head : Get(a).profiles)
        {
            for (const PathProfile& tail : Get(b).profiles)
            {
                Insert(set.profiles, Concatenate(head, tail));
            }
        }
        id = Add(std::move(set));
    }
    return id;
}

PathSets::Id
PathSets::Unite(Id a, Id b)
{
    if (a == b || a == NO_PATH || b == NO_PATH)
    {
        return std::max(a, b);
    }
    Id& id = m_united[uint64_t{a} << 32 | b];
    if (id == NO_PATH)
    {
        Set set = Get(a);
        for (const PathProfile& path : Get(b).profiles)
        {
            Insert(set.profiles, path);
        }
        TakeBestOfBoth(set.envelope, Get(b).envelope);
        if (Get(b).best.IsBetterThan(set.best))
        {
            set.best = Get(b).best;
        }
        id = Add(std::move(set));
    }
    return id;
}

} // namespace ns3::rdma
