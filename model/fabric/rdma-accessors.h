// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ACCESSORS_H
#define RDMA_ACCESSORS_H

#include "ns3/attribute.h"
#include "ns3/trace-source-accessor.h"

namespace ns3::rdma
{

// Accessors that bring the fabric up to date before ns-3's Config touches one of its objects.

class Fabric;

/// @return @p accessor, with a call to Fabric::PrepareChange before each Set
Ptr<const AttributeAccessor> AsSetting(Ptr<const AttributeAccessor> accessor,
                                       Fabric* (*getFabric)(ObjectBase*));

/// @return @p accessor, with a call to @p prepare before a sink is connected or disconnected
Ptr<const TraceSourceAccessor> AsWatchedTrace(Ptr<const TraceSourceAccessor> accessor,
                                              void (*prepare)(ObjectBase*));

/// @return the accessor of an attribute of T, whose GetFabric gives null until it has one
template <typename T>
Ptr<const AttributeAccessor>
AsSetting(Ptr<const AttributeAccessor> accessor)
{
    return AsSetting(accessor,
                     [](ObjectBase* object) { return static_cast<T*>(object)->GetFabric(); });
}

/// @return the accessor of a trace source of T, whose method Prepare makes it fire on time
template <auto Prepare, typename T, typename Source>
Ptr<const TraceSourceAccessor>
MakeWatchedTraceAccessor(Source T::*source)
{
    return AsWatchedTrace(MakeTraceSourceAccessor(source),
                          [](ObjectBase* object) { (static_cast<T*>(object)->*Prepare)(); });
}

} // namespace ns3::rdma

#endif // RDMA_ACCESSORS_H
