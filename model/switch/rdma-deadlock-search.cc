// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-deadlock-search.h"

#include "rdma-switch.h"

#include "ns3/rdma-nic.h"

#include <map>
#include <set>

namespace ns3::rdma
{

bool
PortPriority::operator<(const PortPriority& other) const
{
    return std::make_tuple(port->station->GetId(), port->id, priority) <
           std::make_tuple(other.port->station->GetId(), other.port->id, other.priority);
}

namespace
{

using BytesByIngress = std::map<PortPriority, uint64_t>;
using Suspects = std::map<PortPriority, BytesByIngress>; ///< Queues, and whose buffer they hold.

PortPriority
GetPauser(const PortPriority& queue)
{
    return {queue.port->peer, queue.priority};
}

/// @return whether the pause is old enough that no frame and no resume can still be on the link
bool
IsSettled(const PortPriority& queue)
{
    const Port& peer = *queue.port->peer;
    const Picoseconds settling =
        2 * peer.delay +
        4 * SerializationTime(peer.station->GetSettings().largestFrame, peer.byteTime);
    return peer.pausing >> queue.priority & 1 && peer.upSince != NEVER &&
           peer.flowControl->GetPausingSince(queue.priority) + settling <= peer.station->GetNow();
}

/// Remove suspects that @p isStuck clears, until it clears none. @p prepare runs before each pass.
template <typename Prepare, typename IsStuck>
void
Prune(Suspects& suspects, Prepare prepare, IsStuck isStuck)
{
    for (size_t before = 0; before != suspects.size();)
    {
        before = suspects.size();
        prepare();
        for (auto it = suspects.begin(); it != suspects.end();)
        {
            const PortPriority pauser = GetPauser(it->first);
            const Nic* nic = pauser.port->station->GetNic();
            const bool stuck = (nic && nic->IsPausingForGood()) || isStuck(pauser);
            it = stuck ? std::next(it) : suspects.erase(it);
        }
    }
}

/// A cheap pass that reads no frame: a switch with no suspect queue will drain.
void
PruneByNode(Suspects& suspects)
{
    std::set<const Station*> blocked;
    const auto findBlocked = [&] {
        blocked.clear();
        for (const auto& [queue, held] : suspects)
        {
            if (queue.port->classes[queue.priority].queue.head)
            {
                blocked.insert(queue.port->station);
            }
        }
    };
    Prune(suspects, findBlocked, [&](const PortPriority& pauser) {
        return blocked.count(pauser.port->station) > 0;
    });
}

void
PruneByAccount(Suspects& suspects)
{
    BytesByIngress held;
    std::map<const Station*, uint64_t> shared;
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
            shared[ingress.port->station] += SharedBuffer::BeyondReserve(
                std::min(bytes, ingress.port->classes[ingress.priority].ingressBytes));
        }
    };
    Prune(suspects, sum, [&](const PortPriority& pauser) {
        const Port::Class& account = pauser.port->classes[pauser.priority];
        const uint64_t bytes = held[pauser];
        const uint64_t ingressBytes = std::min(bytes, account.ingressBytes);
        // A switch thinks of resuming only when one of the port's frames leaves.
        return bytes > 0 && (bytes == account.ingressBytes + account.headroomBytes ||
                             !pauser.port->station->GetSwitch()->GetBuffer().MayResume(
                                 *pauser.port,
                                 ingressBytes,
                                 bytes - ingressBytes,
                                 shared[pauser.port->station]));
    });
}

std::string
Describe(const std::vector<PortPriority>& cycle)
{
    std::string text;
    for (const auto& [port, priority] : cycle)
    {
        text += (port->station->GetNic() ? "host " : "switch ") +
                std::to_string(port->station->GetId()) + " port " + std::to_string(port->id) +
                " priority " + std::to_string(priority) + " -> ";
    }
    return text + text.substr(0, text.find(" port"));
}

void
FindCycles(const Suspects& stuck, DeadlockSearch& search)
{
    // For each ingress, a stuck queue that holds its buffer.
    std::map<PortPriority, PortPriority> holder;
    for (const auto& [queue, held] : stuck)
    {
        for (const auto& [ingress, bytes] : held)
        {
            holder.emplace(ingress, queue);
        }
    }
    std::set<PortPriority> seen;
    for (const auto& [start, held] : stuck)
    {
        std::vector<PortPriority> path;
        PortPriority queue = start;
        while (seen.insert(queue).second && holder.count(GetPauser(queue)))
        {
            path.push_back(queue);
            queue = holder.at(GetPauser(queue));
        }
        path.erase(path.begin(),
                   std::find_if(path.begin(), path.end(), [&](const PortPriority& step) {
                       return step.port == queue.port && step.priority == queue.priority;
                   }));
        if (!path.empty())
        {
            std::rotate(path.begin(), std::min_element(path.begin(), path.end()), path.end());
            search.cycles.push_back(Describe(path));
            search.inCycles.insert(search.inCycles.end(), path.begin(), path.end());
        }
    }
}

} // namespace

DeadlockSearch
FindDeadlocks(const std::vector<std::unique_ptr<Station>>& stations)
{
    Suspects suspects;
    for (const auto& station : stations)
    {
        for (Port& port : station->GetPorts())
        {
            for (uint32_t paused = port.paused; paused; paused &= paused - 1)
            {
                if (const PortPriority queue{&port, static_cast<uint8_t>(__builtin_ctz(paused))};
                    IsSettled(queue))
                {
                    suspects[queue];
                }
            }
        }
    }
    PruneByNode(suspects);
    DeadlockSearch search;
    for (auto& [queue, held] : suspects)
    {
        for (const Frame* frame = queue.port->classes[queue.priority].queue.head; frame;
             frame = frame->next)
        {
            ++search.framesRead;
            if (frame->ingress.port != Frame::LOCAL && frame->ingress.priority != PRIORITIES)
            {
                held[{&queue.port->station->GetPort(frame->ingress.port),
                      frame->ingress.priority}] += frame->size;
            }
        }
    }
    PruneByAccount(suspects);
    for (const auto& [queue, held] : suspects)
    {
        search.stuck.push_back(queue);
    }
    FindCycles(suspects, search);
    return search;
}

} // namespace ns3::rdma
