// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_EDGE_COLOURING_H
#define RDMA_EDGE_COLOURING_H

#include <cstdint>
#include <vector>

namespace ns3::rdma
{

/**
 * Colour the edges of a bipartite multigraph so that no vertex of degree n has more than
 * ceil(n / colours) edges of one colour (a theorem of de Werra's).
 *
 * Edge i joins vertex left[i] of one side to vertex right[i] of the other. Vertices count from 0.
 * @return each edge's colour, from 0
 */
std::vector<uint32_t> ColourEdgesEvenly(const std::vector<uint32_t>& left,
                                        const std::vector<uint32_t>& right,
                                        uint32_t colours);

} // namespace ns3::rdma

#endif // RDMA_EDGE_COLOURING_H
