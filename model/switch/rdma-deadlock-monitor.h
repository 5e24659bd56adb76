// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_DEADLOCK_MONITOR_H
#define RDMA_DEADLOCK_MONITOR_H

#include "ns3/rdma-units.h"

#include <functional>
#include <string>
#include <vector>

namespace ns3::rdma
{

class Fabric;

/// Looks for pauses that can never end, names their cycles, and lets the run end despite them.
class DeadlockMonitor
{
  public:
    /// @param found called once with each cycle
    DeadlockMonitor(Fabric& fabric, std::function<void(const std::string&)> found);

    /// @return false if Suspect will pass over @p time. Stations may ask, on any thread.
    bool Heeds(Picoseconds time) const
    {
        return time > m_busyUntil;
    }

    /// Search shortly after @p time, by the same amount however late this call comes.
    void Suspect(Picoseconds time);

    /// Search again if a failure may have broken a deadlock, since no long pause would prompt that.
    void NoteFailure();

    /// From now on, frames that set out on earlier routes may close a cycle of a safe routing.
    void NoteReroute()
    {
        m_rerouted = true;
    }

    const std::vector<std::string>& GetCycles() const
    {
        return m_cycles;
    }

    bool IsPermanent() const
    {
        return m_permanent;
    }

  private:
    void Search();

    Fabric& m_fabric;
    std::function<void(const std::string&)> m_found;
    Picoseconds m_busyUntil{-1}; ///< Suspicions up to here are passed over.
    std::vector<std::string> m_cycles;
    bool m_permanent{false};
    bool m_rerouted{false};
};

} // namespace ns3::rdma

#endif // RDMA_DEADLOCK_MONITOR_H
