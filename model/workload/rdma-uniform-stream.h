// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_UNIFORM_STREAM_H
#define RDMA_UNIFORM_STREAM_H

#include "ns3/integer.h"
#include "ns3/object-factory.h"
#include "ns3/random-variable-stream.h"

namespace ns3::rdma
{

/// @return a variable on @p stream, made without using up one of ns-3's automatic streams
inline Ptr<UniformRandomVariable>
CreateUniformOnStream(int64_t stream)
{
    return CreateObjectWithAttributes<UniformRandomVariable>("Stream", IntegerValue(stream));
}

} // namespace ns3::rdma

#endif // RDMA_UNIFORM_STREAM_H
