// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TRAFFIC_PATTERN_H
#define RDMA_TRAFFIC_PATTERN_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ns3
{
class UniformRandomVariable;
} // namespace ns3

namespace ns3::rdma
{

/**
 * Who sends to whom, among nodes numbered by digits in given radices, least significant first.
 *
 * A share of each node's messages goes to its partner, and the rest evenly to all other nodes.
 * A node that is its own partner does not send that share.
 *
 * Name           | Partner
 * -------------- | -------
 * uniform        | none
 * transpose      | the lower floor(n/2) of the n digits change places with the others
 * bit-reverse    | the bits in reverse order
 * bit-complement | every digit d of radix k becomes k - 1 - d
 * shuffle        | the bits rotated left by one
 * tornado        | every digit plus ceil(k/2) - 1, modulo k
 * neighbour      | every digit plus 1, modulo k
 * hotspot        | one node for all
 */
class TrafficPattern
{
  public:
    /**
     * @param name one of GetNames
     * @param radices a cube's radices; for other topologies, factors of the number of nodes
     * @param share the share of messages that go to the partner; `uniform` ignores it
     * @param hotspot the partner of all nodes in `hotspot`
     * @throw InputError for an unknown name, a value out of range, or radices that do not suit
     */
    TrafficPattern(const std::string& name,
                   const std::vector<uint32_t>& radices,
                   double share = 1,
                   uint32_t hotspot = 0);

    static std::vector<std::string> GetNames();

    uint32_t GetNNodes() const
    {
        return m_partners.size();
    }

    /// @return the share of messages that go to the partner
    double GetShare() const
    {
        return m_share;
    }

    /// @return the partner of @p source, which is itself if it has none
    uint32_t GetPartner(uint32_t source) const
    {
        return m_partners[source];
    }

    /// @return the destination of one message, or nothing if it is not sent; never @p source
    std::optional<uint32_t> Draw(uint32_t source, UniformRandomVariable& random) const;

    /// @return the probability that Draw gives @p destination
    double GetProbability(uint32_t source, uint32_t destination) const;

    /// @return the probability that Draw gives any destination
    double GetSendingProbability(uint32_t source) const;

  private:
    std::vector<uint32_t> m_partners;
    double m_share;
};

} // namespace ns3::rdma

#endif // RDMA_TRAFFIC_PATTERN_H
