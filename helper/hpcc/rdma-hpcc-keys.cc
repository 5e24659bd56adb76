// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-hpcc-keys.h"

#include "ns3/rdma-limits.h"
#include "ns3/rdma-user-text.h"

namespace ns3::rdma
{

namespace
{

using Key = const std::string&;

/// @return a key with one value, which @p parse turns into @p member
template <typename T, typename Parser>
HpccKey
Value(T HpccConfig::*member, Parser parse)
{
    return {[=](const TextReader& reader, Key key, HpccConfig& config) {
        reader.ExpectFields(2, 2, key + " value");
        config.*member = reader.Get(1, key, parse);
    }};
}

[[noreturn]] void
RefuseValue(std::string_view text, const std::string& cause)
{
    throw InputError(QuoteInput(text) + " " + cause);
}

template <typename T>
HpccKey
Integer(T HpccConfig::*member, uint32_t min, uint32_t max)
{
    return Value(member, [=](std::string_view text) { return ParseInteger(text, min, max); });
}

HpccKey
Flag(bool HpccConfig::*member)
{
    return Integer(member, 0, 1);
}

HpccKey
Path(std::string HpccConfig::*member)
{
    return {[=](const TextReader& reader, Key key, HpccConfig& config) {
        config.*member = reader.GetRest(1, key);
    }};
}

template <typename T>
T
RequirePositive(std::string_view text, T value)
{
    if (value <= 0)
    {
        RefuseValue(text, "must be above zero");
    }
    return value;
}

double
ParseProbability(std::string_view text)
{
    return ParseNumber(text, 0, 1);
}

double
ParseFraction(std::string_view text)
{
    return RequirePositive(text, ParseProbability(text));
}

Picoseconds
ParseTimer(std::string_view text)
{
    const Picoseconds time = ParseTime(text, MICROSECOND);
    if (time < NANOSECOND || time > 10 * SECOND)
    {
        RefuseValue(text, "must be from 1ns to 10s; a bare number is in us");
    }
    return time;
}

BitsPerSecond
ParseRateStep(std::string_view text)
{
    const BitsPerSecond rate = ParseRate(text);
    if ((rate > 0 && rate < 10000) || rate > MAX_LINK_RATE)
    {
        RefuseValue(text, "must be from 10kbps to 100Tbps; give a unit, as in 50Mb/s");
    }
    return rate;
}

BitsPerSecond
ParseMinRate(std::string_view text)
{
    return RequirePositive(text, ParseRateStep(text));
}

uint64_t
ParseBufferSize(std::string_view text)
{
    const uint64_t bytes = RequirePositive(text, ParseBytes(text, 1 << 20));
    if (bytes > uint64_t{1} << 40)
    {
        RefuseValue(text, "must be at most 1TiB; a bare number is in MiB");
    }
    return bytes;
}

uint64_t
ParseThreshold(std::string_view text)
{
    return ParseBytes(text, 1000);
}

Picoseconds
ParseStopTime(std::string_view text)
{
    return RequirePositive(text, ParseTime(text, SECOND, PastLatest::MEANS_NEVER));
}

/// HPCC writes whole nanoseconds, and ConWeave seconds with a point.
Picoseconds
ParseMonitorTime(std::string_view text)
{
    const bool inSeconds = text.find('.') <= 3 && text.find_first_of("eE") == std::string::npos;
    return ParseTime(text, inSeconds ? SECOND : NANOSECOND, PastLatest::MEANS_NEVER);
}

using ModeNames = std::map<uint64_t, std::string>;

/// @return a key whose number stands for one of the names @p implemented, and not of the @p others
HpccKey
Mode(std::string HpccConfig::*member, const ModeNames& implemented, const ModeNames& others)
{
    return Value(member, [=](std::string_view text) {
        const uint64_t mode = ParseInteger(text);
        if (implemented.count(mode) == 0)
        {
            std::string cause = others.count(mode) != 0 ? "(" + others.at(mode) + ") " : "";
            const char* separator = "is not implemented; choose from ";
            for (const auto& [number, name] : implemented)
            {
                cause += separator + std::to_string(number) + " (" + name + ")";
                separator = ", ";
            }
            RefuseValue(text, cause);
        }
        return implemented.at(mode);
    });
}

template <typename T>
HpccKey
RateMap(std::map<BitsPerSecond, T> HpccConfig::*member, T (*parse)(std::string_view))
{
    return {[=](const TextReader& reader, Key key, HpccConfig& config) {
        const uint64_t pairs = reader.GetInteger(1, key + "'s count", 0, MAX_LINKS);
        const size_t fields = 2 + 2 * pairs;
        reader.ExpectFields(fields, fields, key + " n, then n pairs of rate and value");
        for (size_t column = 2; column < fields; column += 2)
        {
            const BitsPerSecond rate = reader.GetRate(column, key + "'s rate");
            (config.*member)[rate] = reader.Get(column + 1, key + "'s value", parse);
        }
    }};
}

void
ReadLinkDown(const TextReader& reader, Key key, HpccConfig& config)
{
    reader.ExpectFields(4, 4, key + " time a b");
    const Picoseconds after = reader.GetTime(1, key + "'s time", MICROSECOND);
    const NodeId a = reader.GetInteger(2, key + "'s node", 0, MAX_NODES - 1);
    const NodeId b = reader.GetInteger(3, key + "'s node", 0, MAX_NODES - 1);
    if (after == 0 && a != b)
    {
        reader.Refuse(key + " names a link, but a time of 0 means no failure; write 0 0 0 for "
                            "none, or the microseconds after 2 s");
    }
    config.linkDown =
        after == 0 ? std::nullopt : std::optional(HpccConfig::LinkDown{2 * SECOND + after, a, b});
}

/// ConWeave runs on for 0.1 s after the last flow may start, and always puts ACKs first.
void
ReadFlowgenStopTime(const TextReader& reader, Key key, HpccConfig& config)
{
    reader.ExpectFields(2, 2, key + " value");
    const Picoseconds time = reader.Get(1, key, ParseStopTime);

    config.ackHighPrio |= !config.Has("ACK_HIGH_PRIO");
    if (!config.Has("SIMULATOR_STOP_TIME"))
    {
        config.stopTime = time > LATEST - 100 * MILLISECOND ? NEVER : time + 100 * MILLISECOND;
    }
}

/// @return a key without effect, whose value must be zero, or must not be, as @p mustBeZero says
HpccKey
Harmless(bool mustBeZero, const std::string& otherwise)
{
    return {[=](const TextReader& reader, Key key, HpccConfig&) {
                if ((reader.GetNumber(1, key, 0, std::numeric_limits<double>::max()) == 0) !=
                    mustBeZero)
                {
                    reader.Refuse(key + " " + QuoteInput(reader.GetField(1)) +
                                  " cannot be honoured: " + otherwise);
                }
            },
            false};
}

std::map<std::string, HpccKey>
ListHonouredKeys()
{
    using C = HpccConfig;
    return {
        {"TOPOLOGY_FILE", Path(&C::topologyFile)},
        {"FLOW_FILE", Path(&C::flowFile)},
        {"FCT_OUTPUT_FILE", Path(&C::fctOutputFile)},
        {"PFC_OUTPUT_FILE", Path(&C::pfcOutputFile)},
        {"QLEN_MON_FILE", Path(&C::qlenMonFile)},
        {"QLEN_MON_START", Value(&C::qlenMonStart, ParseMonitorTime)},
        {"QLEN_MON_END", Value(&C::qlenMonEnd, ParseMonitorTime)},
        {"SIMULATOR_STOP_TIME", Value(&C::stopTime, ParseStopTime)},
        {"FLOWGEN_STOP_TIME", {ReadFlowgenStopTime}},
        {"RANDOM_SEED", Integer(&C::randomSeed, 0, UINT32_MAX)},
        {"CC_MODE",
         Mode(&C::cc,
              {{0, "none"}, {1, "dcqcn"}, {3, "hpcc"}, {7, "timely"}, {8, "dctcp"}},
              {{10, "HPCC-PINT"}})},
        {"LB_MODE",
         Mode(&C::routing,
              {{0, "ecmp"}, {2, "least-loaded"}, {6, "flowlet"}},
              {{3, "CONGA"}, {9, "ConWeave"}})},
        {"PACKET_PAYLOAD_SIZE", Integer(&C::payloadBytes, 1, 60000)},
        {"BUFFER_SIZE", Value(&C::bufferBytes, ParseBufferSize)},
        {"ENABLE_QCN", Flag(&C::enableQcn)},
        {"ENABLE_PFC", Flag(&C::enablePfc)},
        {"ENABLE_IRN", Flag(&C::enableIrn)},
        {"ACK_HIGH_PRIO", Flag(&C::ackHighPrio)},
        {"L2_ACK_INTERVAL", Integer(&C::ackInterval, 1, UINT16_MAX)},
        {"ERROR_RATE_PER_LINK", Value(&C::errorRatePerLink, ParseProbability)},
        {"LINK_DOWN", {ReadLinkDown}},
        {"KMIN_MAP", RateMap(&C::kMinMap, ParseThreshold)},
        {"KMAX_MAP", RateMap(&C::kMaxMap, ParseThreshold)},
        {"PMAX_MAP", RateMap(&C::pMaxMap, ParseProbability)},
        {"HAS_WIN", Flag(&C::hasWin)},
        {"VAR_WIN", Flag(&C::varWin)},
        {"GLOBAL_T", Flag(&C::globalT)},
        {"RATE_BOUND", Flag(&C::rateBound)},
        {"MIN_RATE", Value(&C::minRate, ParseMinRate)},
        {"RATE_AI", Value(&C::rateAi, ParseRateStep)},
        {"RATE_HAI", Value(&C::rateHai, ParseRateStep)},
        {"DCTCP_RATE_AI", Value(&C::dctcpRateAi, ParseRateStep)},
        {"ALPHA_RESUME_INTERVAL", Value(&C::alphaResumeInterval, ParseTimer)},
        {"RATE_DECREASE_INTERVAL", Value(&C::rateDecreaseInterval, ParseTimer)},
        {"RP_TIMER", Value(&C::rpTimer, ParseTimer)},
        {"EWMA_GAIN", Value(&C::ewmaGain, ParseFraction)},
        {"FAST_RECOVERY_TIMES", Integer(&C::fastRecoveryTimes, 0, UINT16_MAX)},
        {"CLAMP_TARGET_RATE", Flag(&C::clampTargetRate)},
        {"FAST_REACT", Flag(&C::fastReact)},
        {"MULTI_RATE", Flag(&C::multiRate)},
        {"SAMPLE_FEEDBACK", Flag(&C::sampleFeedback)},
        {"U_TARGET", Value(&C::uTarget, ParseFraction)},
        {"MI_THRESH", Integer(&C::miThresh, 0, UINT16_MAX)},
        {"INT_MULTI", Integer(&C::intMulti, 1, UINT16_MAX)},
    };
}

std::map<std::string, HpccKey>
ListKeys()
{
    std::map<std::string, HpccKey> keys = ListHonouredKeys();
    keys["L2_BACK_TO_ZERO"] = Harmless(true, "recovery goes back to the lost packet; write 0");
    keys["L2_BACK_TO_ZERO"].hasEffect = true;
    keys["NIC_TOTAL_PAUSE_TIME"] = Harmless(true, "NICs make no pauses of that kind; write 0");
    keys["PAUSE_TIME"] = Harmless(false, "to turn PFC off, write ENABLE_PFC 0");
    for (const char* name : {"BW_MON_FILE",
                             "BW_MON_INTERVAL",
                             "CNP_MON_FILE",
                             "CNP_OUTPUT_FILE",
                             "CONN_MON_FILE",
                             "CONWEAVE_DEFAULT_VOQ_WAITING_TIME",
                             "CONWEAVE_EXTRA_VOQ_FLUSH_TIME",
                             "CONWEAVE_PATH_PAUSE_TIME",
                             "CONWEAVE_REPLY_TIMEOUT_EXTRA",
                             "CONWEAVE_TX_EXPIRY_TIME",
                             "DATA_RATE",
                             "ENABLE_TRACE",
                             "EST_ERROR_MON_FILE",
                             "FLOWGEN_START_TIME",
                             "FLOW_INPUT_FILE",
                             "L2_CHUNK_SIZE",
                             "LINK_DELAY",
                             "LOAD",
                             "MON_END",
                             "MON_START",
                             "PINT_LOG_BASE",
                             "PINT_PROB",
                             "QLEN_MON_INTERVAL",
                             "QP_MON_INTERVAL",
                             "RATE_MON_FILE",
                             "SW_MONITORING_INTERVAL",
                             "TRACE_FILE",
                             "TRACE_OUTPUT_FILE",
                             "UPLINK_MON_FILE",
                             "USE_DYNAMIC_PFC_THRESHOLD",
                             "VOQ_MON_DETAIL_FILE",
                             "VOQ_MON_FILE"})
    {
        keys[name].hasEffect = false;
    }
    return keys;
}

} // namespace

const std::map<std::string, HpccKey>&
GetHpccKeys()
{
    static const std::map<std::string, HpccKey> keys = ListKeys();
    return keys;
}

} // namespace ns3::rdma
