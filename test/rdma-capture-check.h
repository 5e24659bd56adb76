// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_CAPTURE_CHECK_H
#define RDMA_CAPTURE_CHECK_H

#include <map>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// Wireshark's fields of one frame, by name. One that the frame lacks is empty.
using DissectedFrame = std::map<std::string, std::string>;

/**
 * Fail the running test unless tshark, with its default settings, finds no malformed frame and no
 * expert error in a pcap file, and scapy agrees with the ICRC and IP checksum of each RoCEv2 frame.
 * A SEND that ends in 12 bytes or fewer is judged with the RPC-over-RDMA heuristic off, since that
 * throws on it whatever the bytes are.
 * @param path absolute
 * @param fields what to ask tshark for, such as "infiniband.bth.psn"
 * @return those fields of every frame
 */
std::vector<DissectedFrame> CheckCapture(const std::string& path,
                                         std::vector<std::string> fields = {});

} // namespace ns3::rdma

#endif // RDMA_CAPTURE_CHECK_H
