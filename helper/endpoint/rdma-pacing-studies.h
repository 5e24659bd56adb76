// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PACING_STUDIES_H
#define RDMA_PACING_STUDIES_H

#include "rdma-endpoint-trial.h"

#include <ostream>
#include <string>
#include <vector>

namespace ns3::rdma
{

// Each prints a table as it grows, and writes it as CSV to the path given.

/// Run dupack with the queue that should lose nothing, and dupack and drop with half of it.
void StudyPacingBound(const std::vector<EndpointTrial>& trials,
                      std::ostream& os,
                      const std::string& path);

/// Run dupack and pfc, with dupack's loss-free queue, beside a stream to another target.
void StudyBystander(const std::vector<EndpointTrial>& trials,
                    std::ostream& os,
                    const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_PACING_STUDIES_H
