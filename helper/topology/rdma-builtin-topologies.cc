// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-topology-spec.h"

#include "ns3/rdma-clos.h"
#include "ns3/rdma-direct-networks.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-limits.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <charconv>

namespace ns3::rdma
{

namespace
{

uint32_t
ReadCount(const Spec& spec, const std::string& key, std::optional<uint64_t> fallback = {})
{
    return spec.GetInteger(key, 1, MAX_NODES, fallback);
}

/// @return what @p build gives, with the SPEC quoted in its refusal
template <typename Build>
Topology
Quoting(const Spec& spec, Build build)
{
    const LinkProperties link = ReadLinkKeys(spec);
    return spec.WithPlace([&] { return build(link); });
}

Topology
ReadStar(const Spec& spec)
{
    const uint32_t hosts = ReadCount(spec, "hosts");
    return Quoting(spec, [&](const auto& link) { return MakeStar(hosts, link); });
}

Topology
ReadLeafSpine(const Spec& spec)
{
    const uint32_t leaves = ReadCount(spec, "leaves");
    const uint32_t hosts = ReadCount(spec, "hosts");
    const uint32_t spines = ReadCount(spec, "spines");
    LinkProperties uplink = ReadLinkKeys(spec);
    uplink.rate = ReadLinkRate(spec, "uplink", uplink.rate);
    return Quoting(spec, [&](const auto& link) {
        return MakeLeafSpine(leaves, hosts, spines, link, uplink);
    });
}

Topology
ReadFatTree(const Spec& spec)
{
    const uint32_t k = ReadCount(spec, "k");
    return Quoting(spec, [&](const auto& link) { return MakeFatTree(k, link); });
}

uint32_t
ReadDimensions(const Spec& spec, std::optional<uint64_t> fallback = {})
{
    return spec.GetInteger("n", 1, Cube::MAX_DIMENSIONS, fallback);
}

std::vector<uint32_t>
ReadRadices(const Spec& spec)
{
    const std::string text = spec.GetText("k");
    if (text.find('x') == std::string::npos)
    {
        const uint32_t k = spec.GetInteger("k", 2, Cube::MAX_ROUTERS);
        return Cube::EqualRadices(k, ReadDimensions(spec));
    }
    std::vector<uint32_t> radices;
    std::vector<std::string> parts;
    for (const std::string& part : boost::split(parts, text, [](char c) { return c == 'x'; }))
    {
        const char* end = part.data() + part.size();
        const auto [stop, error] = std::from_chars(part.data(), end, radices.emplace_back());
        if (error != std::errc() || stop != end)
        {
            spec.Refuse("k must be one radix, such as 8, or one for each dimension, such as 8x4x2");
        }
    }
    if (spec.Has("n") && ReadDimensions(spec) != radices.size())
    {
        spec.Refuse("k lists " + std::to_string(radices.size()) +
                    " dimensions, and n disagrees: leave n out");
    }
    return radices;
}

Topology
BuildCube(const Spec& spec, const std::vector<uint32_t>& radices, Cube::Wiring wiring)
{
    return Quoting(spec,
                   [&](const auto& link) { return MakeCubeTopology(Cube(radices, wiring), link); });
}

Topology
ReadTorus(const Spec& spec)
{
    const bool directed = spec.GetInteger("directed", 0, 1, 0);
    return BuildCube(spec,
                     ReadRadices(spec),
                     directed ? Cube::Wiring::DIRECTED_TORUS : Cube::Wiring::TORUS);
}

Topology
ReadMesh(const Spec& spec)
{
    return BuildCube(spec, ReadRadices(spec), Cube::Wiring::MESH);
}

Topology
ReadHypercube(const Spec& spec)
{
    return BuildCube(spec, Cube::EqualRadices(2, ReadDimensions(spec)), Cube::Wiring::MESH);
}

Topology
ReadFatCube(const Spec& spec)
{
    const uint32_t d = spec.GetInteger("d", 0, Cube::MAX_DIMENSIONS);
    const uint32_t m = ReadCount(spec, "m", 1);
    const uint32_t f = ReadCount(spec, "f", 1);
    const uint32_t ports = ReadCount(spec, "ports", 1);
    return Quoting(spec, [&](const auto& link) {
        return MakeFatCubeTopology(FatCube(d, m, f, ports), link);
    });
}

Topology
ReadBinomialGraph(const Spec& spec)
{
    const uint32_t n = spec.GetInteger("n", 3, MAX_NODES / 2);
    return Quoting(spec,
                   [&](const auto& link) { return MakeBinomialTopology(BinomialGraph(n), link); });
}

bool
AddBuiltinTopologies()
{
    const auto add = [](const char* name, const char* help, std::vector<SpecKey> keys, auto read) {
        TopologyKinds().Add(name, help, WithLinkKeys(std::move(keys)), read);
    };
    const SpecKey radix{"k", "routers along each dimension, or a list such as 8x4x2"};
    const SpecKey dimensions{"n", "dimensions"};
    add("star", "hosts on one switch", {{"hosts", "how many"}}, ReadStar);
    add("leafspine",
        "two tiers, with each leaf joined to each spine",
        {{"leaves", "switches with hosts"},
         {"hosts", "on each leaf"},
         {"spines", "switches above the leaves"},
         {"uplink", "the rate between switches (that of rate=)"}},
        ReadLeafSpine);
    add("fattree",
        "three tiers, with k^3/4 hosts",
        {{"k", "ports of each switch, an even number"}},
        ReadFatTree);
    add("torus",
        "a k-ary n-cube, with a host on each router",
        {radix, dimensions, {"directed", "1 for rings that run one way (0)"}},
        ReadTorus);
    add("mesh", "a torus without its wrap-around links", {radix, dimensions}, ReadMesh);
    add("hypercube", "2^n routers, with a host on each", {dimensions}, ReadHypercube);
    add("fatcube",
        "a hypercube with several hosts on a router and several links on an edge",
        {{"d", "dimensions"},
         {"m", "hosts on each router (1)"},
         {"f", "links on each edge (1)"},
         {"ports", "links from each host to its router (1)"}},
        ReadFatCube);
    add("bmg",
        "a binomial graph, with a host on each router",
        {{"n", "routers, at least 3"}},
        ReadBinomialGraph);
    return true;
}

const bool g_builtinTopologies = AddBuiltinTopologies();

} // namespace

} // namespace ns3::rdma
