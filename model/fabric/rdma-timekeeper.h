// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_TIMEKEEPER_H
#define RDMA_TIMEKEEPER_H

#include "rdma-border.h"
#include "rdma-early-prefetcher.h"
#include "rdma-shard-set.h"
#include "rdma-station.h"

#include "ns3/event-id.h"

namespace ns3::rdma
{

/**
 * Advances a fabric's stations from ns-3 events.
 *
 * Nothing sent now arrives sooner than the shortest delay between groups. So one event at the end
 * of each such window can advance all groups through it, one after another or on several threads.
 * Whatever may reach user code gets an event at its own time, and a call from outside first brings
 * its station up to Simulator::Now(). The results do not depend on which of these did the work.
 *
 * Under MPI, all ranks have the same events. They meet at the end of each window, and after any
 * outside call that may bring the next event forward.
 */
class Timekeeper
{
  public:
    explicit Timekeeper(Fabric& fabric);

    /// Divide the stations into groups and shards. They must all be up to date.
    void Arrange(uint32_t threads);

    /// @return ns-3's time
    Picoseconds GetNow() const;

    /// @return the most by which a station or a report lags
    Picoseconds GetMaxLag() const
    {
        return MAX_WINDOW;
    }

    ShardSet& GetShards()
    {
        return m_shards;
    }

    /// @return the time of the next thing that any station has to do, or NEVER
    Picoseconds GetEarliest() const;

    /**
     * Call @p listener with GetEarliest after each window and each call from outside. It can
     * follow the fabric's work that way with no event that would keep an idle simulation going.
     */
    void AddListener(std::function<void(Picoseconds)> listener)
    {
        m_listeners.push_back(std::move(listener));
    }

    void RemoveListeners()
    {
        m_listeners.clear();
    }

    EarlyPrefetcher& GetPrefetcher()
    {
        return m_prefetcher;
    }

    /// Bring a station up to now. Reconsider must follow.
    void CatchUp(Station& station);
    /// Schedule what has become necessary since CatchUp.
    void Reconsider(Station& station);

    /// Bring all stations up to now, and hand out their reports.
    void CatchUpAll();
    /// Bring all stations up to now, let @p change act on any of them, and reconsider all.
    void ChangeAll(const std::function<void()>& change);

    /// Raise the attention of a station that is up to date.
    void Attend(Station& station, Station::Attention attention);

    /// Keep windows within @p limit, the shortest time that an alarm which may end a message runs.
    void LimitWindow(Picoseconds limit);

    /// Call Simulator::Stop, at the same event on all ranks. One rank alone may ask for it.
    void Interrupt();

    void Stop();

  private:
    /// Longer windows would gain nothing, and their frames would not fit the cache.
    static constexpr Picoseconds MAX_WINDOW = 4 * MICROSECOND;

    /// Put the stations' notices on the board, and learn the other ranks' news.
    void Meet();
    /// Advance the groups that may reach user code by @p limit.
    void AdvanceWatched(Picoseconds limit);
    void AdvanceAll(Picoseconds limit);
    /// Find when @p group next needs an event of its own.
    void Watch(Group& group);
    void OpenWindow();
    void Wake();
    void Schedule();

    Fabric& m_fabric;
    ShardSet m_shards;
    EarlyPrefetcher m_prefetcher;
    Agenda m_watched; ///< For each group, when it may next reach user code.
    Picoseconds m_tick{1};
    int64_t m_lastTick{NEVER / 2}; ///< Later ones all count as this, which leaves room to add.
    Picoseconds m_window{MAX_WINDOW};
    Picoseconds m_windowLimit{MAX_WINDOW};
    Picoseconds m_windowEnd{NEVER}; ///< Every arrival up to here is known.
    Picoseconds m_wakeAt{NEVER};
    EventId m_wake;
    std::vector<std::function<void(Picoseconds)>> m_listeners;
    bool m_anyWatched{false};
    bool m_waking{false}; ///< While it is set, Schedule has been put off.

    // Under MPI.
    std::optional<Border> m_border;
    Outlook m_agreed;            ///< At the last meeting.
    Picoseconds m_lowest{NEVER}; ///< This rank's part of the next Outlook::lowest.
    bool m_unsettled{false};     ///< Whether that may be out of date.
    bool m_interrupted{false};
};

} // namespace ns3::rdma

#endif // RDMA_TIMEKEEPER_H
