// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PATH_TABLE_H
#define RDMA_PATH_TABLE_H

#include "rdma-detour-bound.h"
#include "rdma-path-sets.h"

#include <array>
#include <optional>

namespace ns3::rdma
{

/**
 * The paths of the fewest links between hosts, with every link up.
 *
 * Answers are worked out on first use and kept, so calls must not overlap. The topology outlives
 * the table.
 */
class PathTable
{
  public:
    /**
     * @param topology the graph
     * @param detours whether ideal times must also hold for longer paths, as they must if the
     *        routing is not minimal or links may fail. Where links differ they are then less tight.
     */
    explicit PathTable(const Topology& topology, bool detours = false);

    /// @return the best path (see PathSummary::IsBetterThan), with no links if there is none
    PathSummary GetSummary(NodeId source, NodeId destination);

    /**
     * @return the few summaries, among those of all pairs of hosts, that no other equals or
     * exceeds in every field. Whatever grows with the fields, such as a round-trip time or a
     * bandwidth-delay product, is largest at one of them.
     */
    std::vector<PathSummary> GetExtremeSummaries() const;

    /**
     * A lower bound on the time from a flow's first bit to the arrival of its last ACK.
     * On one path it is exact, unless the last ACK queues behind the one before it.
     *
     * @param source a host, which sends the whole flow on one port
     * @param destination another host
     * @param train the flow's frames
     * @param multipath whether the frames may take different paths and overtake each other
     * @return NEVER if there is no path, or none back, or if the time is beyond counting
     */
    Picoseconds GetIdealTime(NodeId source,
                             NodeId destination,
                             const FrameTrain& train,
                             bool multipath);

  private:
    using Vertex = Backbone::Vertex;

    /// What is known of the paths to one anchor, by vertex.
    struct Column
    {
        std::vector<uint32_t> distance;
        std::vector<PathSets::Id> paths; ///< NO_PATH until needed.
    };

    /// The step of a set of paths whose links have the least rate in all.
    struct Narrows
    {
        uint32_t step;
        double rate;
    };

    static constexpr uint8_t FAR = UINT8_MAX;

    void Forget();
    Column& GetColumn(Vertex to);
    PathSets::Id GetLink(uint32_t link);
    PathSets::Id GetAccess(NodeId host);
    /// @return the links of a shortest path, or FAR if there are that many or there is no path
    uint8_t GetDistance(Vertex from, Vertex to);
    /// @return @p links in a row, where all are like the one that leads to @p to
    PathSets::Id GetChain(uint8_t links, Vertex to);
    PathSets::Id GetCrossing(Vertex from, Vertex to);
    const PathSets::Set& GetPaths(NodeId source, NodeId destination);
    Narrows GetNarrows(Vertex from, Vertex to);
    Picoseconds GetOneWayTime(NodeId source,
                              NodeId destination,
                              const FrameTrain& train,
                              bool multipath);

    const Topology& m_topology;
    Backbone m_backbone;
    std::optional<DetourBound> m_detours;
    PathSets m_sets;
    std::vector<PathSets::Id> m_links;
    std::vector<PathSets::Id> m_accesses; ///< By node. NO_PATH until needed.
    std::vector<Column> m_columns;
    /// In place of columns where all links are alike, at an eighth of their size.
    std::vector<std::vector<uint8_t>> m_distances;
    std::vector<PathSets::Id> m_chains;          ///< By length.
    std::array<PathSets::Id, 3> m_latestParts{}; ///< Most pairs of hosts have the same.
    PathSets::Id m_latestPaths{PathSets::NO_PATH};
    size_t m_columnBytes{0};
    std::unordered_map<uint64_t, Narrows> m_narrows;
};

} // namespace ns3::rdma

#endif // RDMA_PATH_TABLE_H
