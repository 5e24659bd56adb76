// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-deadlock-search.h"

#include "rdma-switch.h"

#include "ns3/rdma-fabric.h"
#include "ns3/rdma-nic.h"

#include <map>
#include <numeric>
#include <set>

namespace ns3::rdma
{

Port*
PortPriority::Find(const Fabric& fabric) const
{
    Station& station = fabric.GetStation(node);
    return station.IsLocal() ? &station.GetPort(port) : nullptr;
}

PortPriority
PortPriority::GetPeer(const Fabric& fabric) const
{
    const Adjacency& link = fabric.GetTopology().GetPorts(node)[port];
    return {link.peer, link.peerPort, priority};
}

bool
PortPriority::operator<(const PortPriority& other) const
{
    return std::tie(node, port, priority) < std::tie(other.node, other.port, other.priority);
}

namespace
{

using BytesByIngress = std::map<PortPriority, uint64_t>;
/// The queues of all ranks in order and, for those of this rank, whose buffer they hold.
using Suspects = std::vector<std::pair<PortPriority, BytesByIngress>>;

/// Those of one rank are in order already.
void
Sort(std::vector<PortPriority>& queues)
{
    if (!std::is_sorted(queues.begin(), queues.end()))
    {
        std::sort(queues.begin(), queues.end());
    }
}

/// @return whether the pause is old enough that no frame and no resume can still be on the link
bool
IsSettled(const Port& pauser, uint8_t priority)
{
    const Picoseconds settling =
        2 * pauser.delay +
        4 * SerializationTime(pauser.station->GetSettings().largestFrame, pauser.byteTime);
    return pauser.pausing >> priority & 1 && pauser.upSince != NEVER &&
           pauser.flowControl->GetPausingSince(priority) + settling <= pauser.station->GetNow();
}

/// Remove the suspects whose pausing port fails @p isStuck. @return whether there were any
template <typename IsStuck>
bool
PruneOnce(const Fabric& fabric, Suspects& suspects, IsStuck isStuck)
{
    std::vector<PortPriority> cleared;
    for (const auto& [queue, held] : suspects)
    {
        if (const Port* pauser = queue.GetPeer(fabric).Find(fabric);
            pauser && !isStuck(*pauser, queue.priority))
        {
            cleared.push_back(queue);
        }
    }
    cleared = Ranks::Gather(std::move(cleared));
    Sort(cleared);
    auto next = cleared.begin();
    const auto isCleared = [&](const auto& suspect) {
        const bool found = next != cleared.end() && !(suspect.first < *next);
        next += found;
        return found;
    };
    suspects.erase(std::remove_if(suspects.begin(), suspects.end(), isCleared), suspects.end());
    return !cleared.empty();
}

/// Remove suspects that @p isStuck clears, until it clears none. @p prepare runs before each pass.
template <typename Prepare, typename IsStuck>
void
Prune(const Fabric& fabric, Suspects& suspects, Prepare prepare, IsStuck isStuck)
{
    do
    {
        prepare();
    } while (PruneOnce(fabric, suspects, [&](const Port& pauser, uint8_t priority) {
        const Nic* nic = pauser.station->GetNic();
        return (nic && nic->IsPausingForGood()) || isStuck(pauser, priority);
    }));
}

Suspects
FindSettledPauses(const Fabric& fabric)
{
    std::vector<PortPriority> queues;
    for (const auto& station : fabric.GetStations())
    {
        for (const Port& port : station->GetPorts())
        {
            for (uint32_t paused = port.paused; paused; paused &= paused - 1)
            {
                queues.push_back(
                    {station->GetId(), port.id, static_cast<uint8_t>(__builtin_ctz(paused))});
            }
        }
    }
    Suspects suspects;
    queues = Ranks::Gather(std::move(queues));
    Sort(queues);
    suspects.reserve(queues.size());
    for (const PortPriority& queue : queues)
    {
        suspects.emplace_back(queue, BytesByIngress());
    }
    PruneOnce(fabric, suspects, IsSettled);
    return suspects;
}

/// A cheap pass that reads no frame: a switch with no suspect queue will drain.
void
PruneByNode(const Fabric& fabric, Suspects& suspects)
{
    std::set<NodeId> blocked;
    const auto findBlocked = [&] {
        blocked.clear();
        for (const auto& [queue, held] : suspects)
        {
            if (const Port* port = queue.Find(fabric);
                port && port->classes[queue.priority].queue.head)
            {
                blocked.insert(queue.node);
            }
        }
    };
    Prune(fabric, suspects, findBlocked, [&](const Port& pauser, uint8_t) {
        return blocked.count(pauser.station->GetId()) > 0;
    });
}

/// Note whose buffer each suspect holds. @return the frames read on all ranks
uint64_t
ReadFrames(const Fabric& fabric, Suspects& suspects)
{
    uint64_t count = 0;
    for (auto& [queue, held] : suspects)
    {
        const Port* port = queue.Find(fabric);
        for (const Frame* frame = port ? port->classes[queue.priority].queue.head : nullptr; frame;
             frame = frame->next)
        {
            ++count;
            if (frame->ingress.port != Frame::LOCAL && frame->ingress.priority != PRIORITIES)
            {
                held[{queue.node, frame->ingress.port, frame->ingress.priority}] += frame->size;
            }
        }
    }
    const std::vector<uint64_t> counts = Ranks::Gather(std::vector{count});
    return std::accumulate(counts.begin(), counts.end(), uint64_t{0});
}

void
PruneByAccount(const Fabric& fabric, Suspects& suspects)
{
    BytesByIngress held;
    std::map<NodeId, uint64_t> shared;
    const auto sum = [&] {
        held.clear();
        shared.clear();
        for (const auto& [queue, own] : suspects)
        {
            for (const auto& [ingress, bytes] : own)
            {
                held[ingress] += bytes;
            }
        }
        for (const auto& [ingress, bytes] : held)
        {
            shared[ingress.node] += SharedBuffer::BeyondReserve(
                std::min(bytes, ingress.Find(fabric)->classes[ingress.priority].ingressBytes));
        }
    };
    Prune(fabric, suspects, sum, [&](const Port& pauser, uint8_t priority) {
        const NodeId node = pauser.station->GetId();
        const Port::Class& account = pauser.classes[priority];
        const uint64_t bytes = held[{node, pauser.id, priority}];
        const uint64_t ingressBytes = std::min(bytes, account.ingressBytes);
        // A switch thinks of resuming only when one of the port's frames leaves.
        return bytes > 0 &&
               (bytes == account.ingressBytes + account.headroomBytes ||
                !pauser.station->GetSwitch()->GetBuffer().MayResume(pauser,
                                                                    ingressBytes,
                                                                    bytes - ingressBytes,
                                                                    shared[node]));
    });
}

std::string
Describe(const Topology& topology, const std::vector<PortPriority>& cycle)
{
    std::string text;
    for (const auto& [node, port, priority] : cycle)
    {
        text += (topology.IsHost(node) ? "host " : "switch ") + std::to_string(node) + " port " +
                std::to_string(port) + " priority " + std::to_string(priority) + " -> ";
    }
    return text + text.substr(0, text.find(" port"));
}

/// @return for each ingress, the first stuck queue that holds its buffer
std::map<PortPriority, PortPriority>
FindHolders(const Suspects& stuck)
{
    std::vector<std::array<PortPriority, 2>> holdings;
    for (const auto& [queue, held] : stuck)
    {
        for (const auto& [ingress, bytes] : held)
        {
            holdings.push_back({ingress, queue});
        }
    }
    std::map<PortPriority, PortPriority> holders;
    for (const auto& [ingress, queue] : Ranks::Gather(std::move(holdings)))
    {
        holders.emplace(ingress, queue);
    }
    return holders;
}

void
FindCycles(const Fabric& fabric, const Suspects& stuck, DeadlockSearch& search)
{
    const std::map<PortPriority, PortPriority> holders = FindHolders(stuck);
    std::set<PortPriority> seen;
    for (const auto& [start, held] : stuck)
    {
        std::vector<PortPriority> path;
        PortPriority queue = start;
        while (seen.insert(queue).second && holders.count(queue.GetPeer(fabric)))
        {
            path.push_back(queue);
            queue = holders.at(queue.GetPeer(fabric));
        }
        path.erase(path.begin(),
                   std::find_if(path.begin(), path.end(), [&](const PortPriority& step) {
                       return !(step < queue || queue < step);
                   }));
        if (!path.empty())
        {
            std::rotate(path.begin(), std::min_element(path.begin(), path.end()), path.end());
            search.cycles.push_back(Describe(fabric.GetTopology(), path));
            search.inCycles.insert(search.inCycles.end(), path.begin(), path.end());
        }
    }
}

} // namespace

DeadlockSearch
FindDeadlocks(const Fabric& fabric)
{
    Suspects suspects = FindSettledPauses(fabric);
    PruneByNode(fabric, suspects);
    DeadlockSearch search;
    search.framesRead = ReadFrames(fabric, suspects);
    PruneByAccount(fabric, suspects);
    for (const auto& [queue, held] : suspects)
    {
        search.stuck.push_back(queue);
    }
    FindCycles(fabric, suspects, search);
    return search;
}

} // namespace ns3::rdma
