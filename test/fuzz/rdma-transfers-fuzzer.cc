// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-fuzz-support.h"

#include "ns3/rdma-transfer-file.h"

using namespace ns3::rdma;

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    return FuzzFile(data, size, [](const std::string& path) {
        constexpr uint32_t RANKS = 8;
        const TransferGraph graph = ReadTransferFile(path, RANKS);
        for (const Transfer& transfer : graph.GetTransfers())
        {
            ExpectOfInput(transfer.from < RANKS && transfer.to < RANKS && transfer.bytes > 0,
                          "transfers join ranks, and have bytes");
        }
    });
}
