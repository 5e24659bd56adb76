// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_HPCC_CONFIG_H
#define RDMA_HPCC_CONFIG_H

#include "ns3/rdma-units.h"

#include <map>
#include <optional>
#include <string>

namespace ns3::rdma
{

/**
 * The settings of a config file of the HPCC simulator or one of its forks, in this module's units.
 * A key that the file lacks has that simulator's default, or the intended one where that is a bug.
 * Paths are as written, and so relative to the working directory.
 */
struct HpccConfig
{
    /// A switch port's ECN marking.
    struct Ecn
    {
        uint64_t kMin; ///< Bytes.
        uint64_t kMax; ///< Bytes.
        double pMax;
    };

    struct LinkDown
    {
        Picoseconds time; ///< From the start of the simulation.
        NodeId a;
        NodeId b;
    };

    /// @throw InputError if one of the three maps lacks @p rate
    Ecn GetEcn(BitsPerSecond rate) const;

    /// @return whether the file gives @p key, such as "BUFFER_SIZE"
    bool Has(const std::string& key) const;

    /// @return "path:line" of @p key, or the path if the file lacks it, to start a message with
    std::string GetPlace(const std::string& key) const;

    std::string path;
    std::map<std::string, std::string> places; ///< Of the known keys that the file gives.
    std::string warning;                       ///< Names the keys not used. Empty if none.

    std::string topologyFile;             ///< TOPOLOGY_FILE; may be empty.
    std::string flowFile;                 ///< FLOW_FILE; may be empty.
    std::string fctOutputFile{"fct.txt"}; ///< FCT_OUTPUT_FILE
    std::string pfcOutputFile{"pfc.txt"}; ///< PFC_OUTPUT_FILE
    std::string qlenMonFile;              ///< QLEN_MON_FILE; may be empty.
    Picoseconds qlenMonStart{2 * SECOND};
    Picoseconds qlenMonEnd{2100 * MILLISECOND};
    Picoseconds stopTime{3010 * MILLISECOND}; ///< NEVER if past LATEST.
    uint32_t randomSeed{1};

    std::string cc{"dcqcn"};     ///< CC_MODE: none, dcqcn, hpcc, timely or dctcp.
    std::string routing{"ecmp"}; ///< LB_MODE: ecmp, least-loaded or flowlet.
    uint32_t payloadBytes{1000};
    uint64_t bufferBytes{16 << 20}; ///< Of each switch.
    bool enableQcn{true};
    bool enablePfc{true};
    bool enableIrn{false};
    bool ackHighPrio{false};
    uint32_t ackInterval{1}; ///< L2_ACK_INTERVAL, in packets.
    double errorRatePerLink{0};
    std::optional<LinkDown> linkDown;
    std::map<BitsPerSecond, uint64_t> kMinMap; ///< Bytes.
    std::map<BitsPerSecond, uint64_t> kMaxMap; ///< Bytes.
    std::map<BitsPerSecond, double> pMaxMap;

    bool hasWin{true};
    bool varWin{false};
    bool globalT{true};
    bool rateBound{true};
    BitsPerSecond minRate{100000000};
    BitsPerSecond rateAi{5000000};
    BitsPerSecond rateHai{50000000};
    BitsPerSecond dctcpRateAi{GBPS};

    Picoseconds alphaResumeInterval{55 * MICROSECOND};
    Picoseconds rateDecreaseInterval{4 * MICROSECOND};
    Picoseconds rpTimer{1500 * MICROSECOND};
    double ewmaGain{1.0 / 16};
    uint32_t fastRecoveryTimes{5};
    bool clampTargetRate{false};

    bool fastReact{true};
    bool multiRate{true};
    bool sampleFeedback{false};
    double uTarget{0.95};
    uint32_t miThresh{5};
    uint32_t intMulti{1};
};

/// @throw InputError with the file, line and cause, also for a setting that cannot be honoured
HpccConfig ReadHpccConfig(const std::string& path);

} // namespace ns3::rdma

#endif // RDMA_HPCC_CONFIG_H
