// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CUBE_H
#define RDMA_CUBE_H

#include "rdma-topology.h"

#include <array>
#include <vector>

namespace ns3::rdma
{

/**
 * The geometry of a k-ary n-cube, with a radix for each dimension, and its routing functions.
 *
 * Routers are numbered from 0 with dimension 0 as the least significant digit. A hypercube is the
 * mesh of radix 2. On a two-way torus a dimension of radix 2 is wired as in a mesh, since its
 * wrap-around link would join the same two routers again.
 */
class Cube : public Shape
{
  public:
    enum class Wiring : uint8_t
    {
        TORUS,
        DIRECTED_TORUS, ///< Channels lead only up.
        MESH,
    };

    /// A way out of a router: Up(dimension) or Down(dimension).
    using Direction = uint8_t;
    /// A set of directions, with bit d for Direction d.
    using Directions = uint64_t;

    /// One hop of dimension-order routing.
    struct Step
    {
        Direction direction;
        uint8_t lane; ///< 1 while the ring's wrap-around link is yet to be crossed, or else 0.
    };

    static constexpr uint32_t MAX_DIMENSIONS = 18;
    static constexpr uint32_t MAX_ROUTERS = 1 << MAX_DIMENSIONS;

    /// @throw InputError for no dimension, a radix under 2, or a size past the limits
    Cube(const std::vector<uint32_t>& radices, Wiring wiring);

    /// @return @p n times the radix @p k @throw InputError if @p n is past the limit
    static std::vector<uint32_t> EqualRadices(uint32_t k, uint32_t n);

    static constexpr Direction Up(uint32_t dimension)
    {
        return 2 * dimension;
    }

    static constexpr Direction Down(uint32_t dimension)
    {
        return 2 * dimension + 1;
    }

    static constexpr uint32_t DimensionOf(Direction direction)
    {
        return direction >> 1;
    }

    static constexpr bool IsDown(Direction direction)
    {
        return direction & 1;
    }

    /// @return the lowest of @p directions, which must not be empty
    static Direction First(Directions directions)
    {
        return __builtin_ctzll(directions);
    }

    Wiring GetWiring() const
    {
        return m_wiring;
    }

    const std::vector<uint32_t>& GetRadices() const
    {
        return m_radices;
    }

    uint32_t GetNDimensions() const
    {
        return m_radices.size();
    }

    uint32_t GetNRouters() const
    {
        return m_addresses.size();
    }

    /// @return whether @p dimension has wrap-around links
    bool Wraps(uint32_t dimension) const
    {
        return m_dimensions[dimension].wraps;
    }

    /// @return how many lanes GetDimensionOrderStep uses: 2 if a dimension wraps, or else 1
    uint8_t GetNDatelineLanes() const;

    uint32_t GetCoordinate(uint32_t router, uint32_t dimension) const
    {
        return (m_addresses[router] >> m_dimensions[dimension].shift) &
               m_dimensions[dimension].mask;
    }

    std::vector<uint32_t> GetCoordinates(uint32_t router) const;

    /// @throw InputError if @p coordinates are not those of a router
    uint32_t GetRouter(const std::vector<uint32_t>& coordinates) const;

    /// @return the directions in which a channel leaves @p router
    Directions GetDirections(uint32_t router) const;

    /// @return the router one hop away in @p direction, which must be among GetDirections
    uint32_t GetNeighbour(uint32_t router, Direction direction) const
    {
        const Dimension& d = m_dimensions[DimensionOf(direction)];
        const uint32_t here = GetCoordinate(router, DimensionOf(direction));
        const uint32_t around = (d.radix - 1) * d.stride;
        if (IsDown(direction))
        {
            return here == 0 ? router + around : router - d.stride;
        }
        return here == d.radix - 1 ? router - around : router + d.stride;
    }

    /// @return the hops that a shortest path takes in @p dimension
    uint32_t GetDistance(uint32_t from, uint32_t to, uint32_t dimension) const;
    /// @return the hops of a shortest path
    uint32_t GetDistance(uint32_t from, uint32_t to) const;

    /// @return the directions that lead closer to @p to: both ways when it is half a ring away
    Directions GetMinimalDirections(uint32_t from, uint32_t to) const
    {
        Directions directions = 0;
        for (uint32_t differing = m_addresses[from] ^ m_addresses[to]; differing != 0;)
        {
            const uint32_t dimension = m_dimensionOfBit[__builtin_ctz(differing)];
            const Dimension& d = m_dimensions[dimension];
            directions |= GetWays(d, GetCoordinate(from, dimension), GetCoordinate(to, dimension))
                          << Up(dimension);
            differing &= ~(d.mask << d.shift);
        }
        return directions;
    }

    /**
     * The next hop in the lowest unfinished dimension. Half a ring away, even coordinates go up
     * and odd ones down, which loads both ways alike.
     *
     * The lane depends on nothing that the message did before, so these steps are free of
     * deadlock alone, and also as the escape channels of minimal adaptive routing (Duato).
     *
     * @param from where the message is
     * @param to its destination, which must be another router
     */
    Step GetDimensionOrderStep(uint32_t from, uint32_t to) const
    {
        const uint32_t dimension =
            m_dimensionOfBit[__builtin_ctz(m_addresses[from] ^ m_addresses[to])];
        const uint32_t here = GetCoordinate(from, dimension);
        const uint32_t there = GetCoordinate(to, dimension);
        const Directions ways = GetWays(m_dimensions[dimension], here, there);
        const bool down = ways == (UPWARD | DOWNWARD) ? here & 1 : ways == DOWNWARD;
        return {down ? Down(dimension) : Up(dimension), down == (there > here)};
    }

  private:
    struct Dimension
    {
        uint32_t radix;
        uint32_t stride; ///< What one step adds to a router's number.
        uint32_t shift;  ///< Of the coordinate within an address.
        uint32_t mask;
        bool wraps;
    };

    static constexpr Directions UPWARD = 1;
    static constexpr Directions DOWNWARD = 2;

    /// @return the shortest ways between two different coordinates
    Directions GetWays(const Dimension& d, uint32_t here, uint32_t there) const
    {
        if (m_wiring == Wiring::DIRECTED_TORUS)
        {
            return UPWARD;
        }
        if (!d.wraps)
        {
            return there > here ? UPWARD : DOWNWARD;
        }
        const uint32_t up = there > here ? there - here : there + d.radix - here;
        return (2 * up <= d.radix ? UPWARD : 0) | (2 * up >= d.radix ? DOWNWARD : 0);
    }

    Wiring m_wiring;
    std::vector<uint32_t> m_radices;
    std::vector<Dimension> m_dimensions;
    /// Each router's coordinates as bit fields, so that reading one takes no division.
    std::vector<uint32_t> m_addresses;
    std::array<uint8_t, 32> m_dimensionOfBit{};
};

} // namespace ns3::rdma

#endif // RDMA_CUBE_H
