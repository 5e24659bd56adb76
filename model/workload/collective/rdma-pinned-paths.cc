// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-pinned-paths.h"

#include "ns3/rdma-error.h"

#include <string>

namespace ns3::rdma
{

uint32_t
PinnedPaths::Add(NodeId source, NodeId destination, const std::vector<uint32_t>& links)
{
    if (links.size() > MOST_LINKS)
    {
        throw InputError("its path has " + std::to_string(links.size()) +
                         " links, and the fabric follows at most " + std::to_string(MOST_LINKS));
    }
    m_paths.push_back({source, destination, m_links.size(), links.size()});
    m_links.insert(m_links.end(), links.begin(), links.end());
    return m_paths.size() - 1;
}

} // namespace ns3::rdma
