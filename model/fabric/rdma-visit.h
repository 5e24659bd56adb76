// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_VISIT_H
#define RDMA_VISIT_H

#include "rdma-station.h"

namespace ns3::rdma
{

/**
 * While one lives, a station stands at Simulator::Now() and may be read and changed. One around
 * several calls to a station makes theirs cheap.
 */
class Visit
{
  public:
    /**
     * @param station null for a part that is in no fabric, which is a fatal error
     * @param attention how closely the station must follow ns-3's clock from now on
     */
    explicit Visit(Station* station, Station::Attention attention = Station::Attention::NONE);
    ~Visit();
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;

  private:
    Station* m_station;
};

} // namespace ns3::rdma

#endif // RDMA_VISIT_H
