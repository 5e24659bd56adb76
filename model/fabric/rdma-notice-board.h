// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_NOTICE_BOARD_H
#define RDMA_NOTICE_BOARD_H

#include "rdma-notice.h"

#include <functional>
#include <vector>

namespace ns3::rdma
{

class Fabric;

/// Holds stations' notices until it is safe to leave the fabric, and takes each where it belongs.
class NoticeBoard
{
  public:
    using PauseListener = std::function<void(Picoseconds, NodeId, const Notice::PauseChanged&)>;

    explicit NoticeBoard(Fabric& fabric)
        : m_fabric(fabric)
    {
    }

    /// Hear of the pauses of all ports in order of time and node, up to a window late.
    void AddPauseListener(PauseListener listener);

    /// Take all of @p notices, in which those of each node are in order.
    void Take(std::vector<Notice>& notices);

    bool HasDeliveries() const
    {
        return !m_deliveries.empty();
    }

    /// @return the time of the oldest notice that is not urgent, or NEVER
    Picoseconds GetOldestReport() const
    {
        return m_oldestReport;
    }

    /// Give each urgent notice an event now, in order of node. @param notBefore their earliest time
    void HandOutDeliveries(Picoseconds notBefore);
    /// Act on the other notices, in order of time and node.
    void HandOutReports();

  private:
    void Announce(const Notice& notice);

    Fabric& m_fabric;
    std::vector<uint32_t> m_contexts; ///< Each node's id in ns-3.
    std::vector<Notice> m_deliveries;
    std::vector<Notice> m_reports;
    Picoseconds m_oldestReport{NEVER};
    bool m_reporting{false};
    std::vector<PauseListener> m_pauseListeners;
};

} // namespace ns3::rdma

#endif // RDMA_NOTICE_BOARD_H
