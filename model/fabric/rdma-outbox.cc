// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-outbox.h"

#include "rdma-fabric.h"

namespace ns3::rdma
{

namespace
{

/// A frame in a parcel. What its annex holds comes after it.
struct Crossing
{
    FrameFields fields;
    Picoseconds arrival;
    NodeId node;
    PortId port;
};

} // namespace

void
Outbox::Put(const Adjacency& link, Frame& frame, Picoseconds arrival)
{
    earliest = std::min(earliest, arrival);
    parcel.Put(Crossing{frame, arrival, link.peer, link.peerPort});
    if (frame.flags & Frame::TELEMETRY)
    {
        parcel.PutAll(frame.annex->hops);
    }
    if (frame.flags & Frame::GUIDED)
    {
        parcel.Put(frame.annex->guide);
    }
    if (frame.opcode == Opcode::FOREIGN)
    {
        // These never leave the process, and keep a run on one thread.
        parcel.Put(GetPointer(std::exchange(frame.annex->packet, nullptr)));
    }
}

void
Outbox::Unpack(Parcel& frames, Fabric& fabric)
{
    while (!frames.IsEmpty())
    {
        const auto crossing = frames.Take<Crossing>();
        Station& station = fabric.GetStation(crossing.node);
        Frame* frame = station.GetPool().Take();
        static_cast<FrameFields&>(*frame) = crossing.fields;
        if (frame->flags & Frame::TELEMETRY)
        {
            frame->GetAnnex().hops.clear();
            frames.TakeAll(frame->annex->hops);
        }
        if (frame->flags & Frame::GUIDED)
        {
            frame->GetAnnex().guide = frames.Take<RateGuide>();
        }
        if (frame->opcode == Opcode::FOREIGN)
        {
            frame->GetAnnex().packet = Ptr<Packet>(frames.Take<Packet*>(), false);
        }
        station.Accept(station.GetPort(crossing.port), frame, crossing.arrival);
    }
}

} // namespace ns3::rdma
