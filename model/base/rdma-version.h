// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_VERSION_H
#define RDMA_VERSION_H

#include "ns3/enum.h"

#include <type_traits>

namespace ns3::rdma
{

// What differs between the versions of ns-3.

/// From ns-3.41, an EnumValue holds the enum's own type, which its accessor has to be told.
template <typename Enum, typename Class>
auto
MakeEnumMemberAccessor(Enum Class::*member, int = 0)
    -> decltype(MakeEnumAccessor<Enum, Enum Class::*>(member))
{
    return MakeEnumAccessor<Enum, Enum Class::*>(member);
}

template <typename Enum, typename Class, typename... None>
auto
MakeEnumMemberAccessor(Enum Class::*member, None...) -> decltype(MakeEnumAccessor(member))
{
    return MakeEnumAccessor(member);
}

} // namespace ns3::rdma

#endif // RDMA_VERSION_H
