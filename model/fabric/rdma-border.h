// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_BORDER_H
#define RDMA_BORDER_H

#include "rdma-shard.h"

#include "ns3/rdma-parcel.h"

namespace ns3::rdma
{

class Fabric;

/// What must be known of a fabric, or of one rank's part, to schedule its next event.
struct Outlook
{
    Picoseconds earliest{NEVER};  ///< The next thing that any station has to do.
    Picoseconds lowest{NEVER};    ///< The least that `earliest` has been since the last meeting.
    Picoseconds windowEnd{NEVER}; ///< Every arrival up to here is known.
    Picoseconds watched{NEVER};   ///< When user code may next be reached.
    bool interrupted{false};
};

/// Where one MPI rank's part of a fabric meets the others' parts.
class Border
{
  public:
    explicit Border(Fabric& fabric);

    /// Note a call from outside, which the other ranks must make too.
    void NoteVisit(NodeId node);

    /**
     * Trade frames and notices with all other ranks, in one message to each.
     * @param own of this rank's stations, before the frames of other ranks have come
     * @param shards whose frames for other ranks and whose notices are taken
     * @param notices receives those of all ranks
     * @return the outlook of the whole fabric
     * @throw InputError if the ranks have not made the same calls
     */
    Outlook Meet(Outlook own,
                 const std::vector<std::unique_ptr<Shard>>& shards,
                 std::vector<Notice>& notices);

  private:
    Fabric& m_fabric;
    uint64_t m_history{0}; ///< A hash of the visits so far.
    std::vector<Parcel> m_out;
    std::vector<Parcel> m_in;
};

} // namespace ns3::rdma

#endif // RDMA_BORDER_H
