// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-cube.h"

#include "ns3/rdma-error.h"

#include <algorithm>
#include <string>

namespace ns3::rdma
{

namespace
{

void
CheckDimensions(size_t n)
{
    if (n < 1 || n > Cube::MAX_DIMENSIONS)
    {
        throw InputError("a cube has 1 to " + std::to_string(Cube::MAX_DIMENSIONS) +
                         " dimensions, not " + std::to_string(n));
    }
}

uint32_t
CountRouters(const std::vector<uint32_t>& radices)
{
    CheckDimensions(radices.size());
    uint64_t routers = 1;
    for (uint32_t radix : radices)
    {
        if (radix < 2)
        {
            throw InputError("a cube's radix must be at least 2, not " + std::to_string(radix));
        }
        routers *= radix;
        if (routers > Cube::MAX_ROUTERS)
        {
            throw InputError("a cube may have at most " + std::to_string(Cube::MAX_ROUTERS) +
                             " routers; use a smaller radix or fewer dimensions");
        }
    }
    return routers;
}

} // namespace

Cube::Cube(const std::vector<uint32_t>& radices, Wiring wiring)
    : m_wiring(wiring),
      m_radices(radices),
      m_addresses(CountRouters(radices))
{
    // Radix 5 wastes the most bits, and even so an address within MAX_ROUTERS takes under 25.
    uint32_t stride = 1;
    uint32_t shift = 0;
    for (uint32_t radix : radices)
    {
        const uint32_t bits = 32 - __builtin_clz(radix - 1);
        const bool wraps =
            wiring == Wiring::DIRECTED_TORUS || (wiring == Wiring::TORUS && radix > 2);
        std::fill_n(m_dimensionOfBit.begin() + shift, bits, m_dimensions.size());
        m_dimensions.push_back({radix, stride, shift, (1U << bits) - 1, wraps});
        for (uint32_t router = stride; router < stride * radix; ++router)
        {
            m_addresses[router] = m_addresses[router - stride] + (1U << shift);
        }
        stride *= radix;
        shift += bits;
    }
}

std::vector<uint32_t>
Cube::EqualRadices(uint32_t k, uint32_t n)
{
    CheckDimensions(n);
    return std::vector<uint32_t>(n, k);
}

uint8_t
Cube::GetNDatelineLanes() const
{
    const auto wraps = [](const Dimension& d) { return d.wraps; };
    return std::any_of(m_dimensions.begin(), m_dimensions.end(), wraps) ? 2 : 1;
}

std::vector<uint32_t>
Cube::GetCoordinates(uint32_t router) const
{
    std::vector<uint32_t> coordinates(GetNDimensions());
    for (uint32_t dimension = 0; dimension < GetNDimensions(); ++dimension)
    {
        coordinates[dimension] = GetCoordinate(router, dimension);
    }
    return coordinates;
}

uint32_t
Cube::GetRouter(const std::vector<uint32_t>& coordinates) const
{
    if (coordinates.size() != GetNDimensions())
    {
        throw InputError("a router of this cube has " + std::to_string(GetNDimensions()) +
                         " coordinates, not " + std::to_string(coordinates.size()));
    }
    uint32_t router = 0;
    for (uint32_t dimension = 0; dimension < GetNDimensions(); ++dimension)
    {
        if (coordinates[dimension] >= m_radices[dimension])
        {
            throw InputError("coordinate " + std::to_string(coordinates[dimension]) +
                             " is outside a dimension of radix " +
                             std::to_string(m_radices[dimension]));
        }
        router += coordinates[dimension] * m_dimensions[dimension].stride;
    }
    return router;
}

Cube::Directions
Cube::GetDirections(uint32_t router) const
{
    Directions directions = 0;
    for (uint32_t dimension = 0; dimension < GetNDimensions(); ++dimension)
    {
        const Dimension& d = m_dimensions[dimension];
        const uint32_t here = GetCoordinate(router, dimension);
        const bool up = d.wraps || here < d.radix - 1;
        const bool down = m_wiring != Wiring::DIRECTED_TORUS && (d.wraps || here > 0);
        directions |= ((up ? UPWARD : 0) | (down ? DOWNWARD : 0)) << Up(dimension);
    }
    return directions;
}

uint32_t
Cube::GetDistance(uint32_t from, uint32_t to, uint32_t dimension) const
{
    const Dimension& d = m_dimensions[dimension];
    const uint32_t here = GetCoordinate(from, dimension);
    const uint32_t there = GetCoordinate(to, dimension);
    const uint32_t up = there >= here ? there - here : there + d.radix - here;
    return up == 0 || (GetWays(d, here, there) & UPWARD) ? up : d.radix - up;
}

uint32_t
Cube::GetDistance(uint32_t from, uint32_t to) const
{
    uint32_t hops = 0;
    for (uint32_t dimension = 0; dimension < GetNDimensions(); ++dimension)
    {
        hops += GetDistance(from, to, dimension);
    }
    return hops;
}

} // namespace ns3::rdma
