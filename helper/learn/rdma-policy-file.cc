// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-policy-file.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-script-policy.h"
#include "ns3/rdma-user-text.h"

#include <cstring>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

/// With floats for numbers, a weight is written in the fewest digits that give it back.
using Json =
    nlohmann::basic_json<std::map, std::vector, std::string, bool, int64_t, uint64_t, float>;

constexpr const char* FORMAT = "rdma-policy";
constexpr int VERSION = 1;
constexpr uint64_t MAX_FILE_BYTES = 256000000;
constexpr uint32_t MAX_HIDDEN = 4096;

constexpr const char* SHIPPED_POLICY =
#include "rdma-default-policy.inc"
    ;

std::string
ReadBytes(const std::string& path)
{
    std::error_code error;
    const uint64_t size = std::filesystem::file_size(path, error);
    if (error || size > MAX_FILE_BYTES)
    {
        throw InputError(error ? error.message()
                               : "a policy may have " + FormatBytes(MAX_FILE_BYTES) + " at most");
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), size))
    {
        throw InputError(std::string("cannot read it: ") + std::strerror(errno));
    }
    return bytes;
}

bool
IsZipArchive(const std::string& bytes)
{
    return bytes.compare(0, 2, "PK") == 0;
}

/// The library's own conversion would cut off a fraction, and overflow.
uint64_t
GetCount(const Json& value, const std::string& name, uint64_t min = 0, uint64_t max = INT64_MAX)
{
    return AtPlace('"' + name + '"', [&] {
        return ParseInteger(value.is_number() ? value.dump() : value.type_name(), min, max);
    });
}

/// @return the document in @p text, having checked its format, version and layout
Json
ParseHeader(const std::string& text, const PolicyLayout& layout)
{
    Json json;
    try
    {
        json = Json::parse(text);
    }
    catch (const Json::parse_error& error)
    {
        throw InputError(error.byte > text.size()
                             ? "it is cut short, after " + std::to_string(text.size()) + " bytes"
                             : "it is not a policy: it is not JSON at byte " +
                                   std::to_string(error.byte));
    }
    if (!json.contains("format") || json["format"] != FORMAT)
    {
        throw InputError(std::string("it is not a policy: its \"format\" is not \"") + FORMAT +
                         '"');
    }
    CheckFormatVersion(GetCount(json.at("version"), "version"), VERSION);
    CheckLayoutNames("observation", json.at("observation"), layout.observation);
    CheckLayoutNames("action", json.at("action"), layout.action);
    return json;
}

std::vector<float>
GetValues(const Json& json, const std::string& name, size_t count)
{
    std::vector<float> values = json.at(name);
    if (values.size() != count)
    {
        throw InputError('"' + name + "\" has " + std::to_string(values.size()) + " values, not " +
                         std::to_string(count));
    }
    return values;
}

TrainedPolicy
ParsePolicy(const std::string& text, const PolicyLayout& layout)
{
    if (IsZipArchive(text))
    {
        throw InputError("a TorchScript policy has no critic, so it cannot be trained");
    }
    const Json json = ParseHeader(text, layout);
    TrainedPolicy policy;
    PolicyWeights& weights = policy.weights;
    weights.layout = layout;
    weights.hidden = GetCount(json.at("hidden"), "hidden", 1, MAX_HIDDEN);
    weights.actor = GetValues(json, "actor", weights.CountValues(layout.action.size()));
    weights.critic = GetValues(json, "critic", weights.CountValues(1));
    weights.logDeviations = GetValues(json, "log_deviations", layout.action.size());
    policy.settings = json.value("settings", policy.settings);
    policy.checksums = json.value("checksums", policy.checksums);
    policy.recordedBytes =
        json.contains("recorded_bytes") ? GetCount(json["recorded_bytes"], "recorded_bytes") : 0;
    for (size_t i = 0; json.contains("curve") && i < json["curve"].size(); ++i)
    {
        const Json& point = json["curve"].at(i);
        policy.curve.push_back({GetCount(point.at(0), "curve"), point.at(1), point.at(2)});
    }
    return policy;
}

/// @return what @p parse makes of the file's bytes, having put its name before any error
template <typename Parser>
auto
WithPolicyFile(const std::string& path, Parser parse)
{
    const std::string name = path.empty() ? "the shipped policy" : path;
    try
    {
        return AtPlace(name,
                       [&] { return parse(path.empty() ? SHIPPED_POLICY : ReadBytes(path)); });
    }
    catch (const Json::exception& error)
    {
        throw InputError(name + ": it is damaged: " + error.what());
    }
}

} // namespace

void
CheckFormatVersion(int64_t found, int64_t wanted)
{
    if (found != wanted)
    {
        throw InputError("its format is version " + std::to_string(found) +
                         ", and this release reads version " + std::to_string(wanted));
    }
}

void
CheckLayoutNames(const std::string& what,
                 const std::vector<std::string>& found,
                 const std::vector<std::string>& wanted)
{
    if (found == wanted)
    {
        return;
    }
    const auto [theirs, ours] =
        std::mismatch(found.begin(), found.end(), wanted.begin(), wanted.end());
    throw InputError("it was made for another " + what + ": value " +
                     std::to_string(theirs - found.begin() + 1) + " is " +
                     (theirs == found.end() ? "missing" : QuoteInput(*theirs)) +
                     ", where this program has " +
                     (ours == wanted.end() ? "none" : QuoteInput(*ours)));
}

std::shared_ptr<GuidePolicy>
LoadPolicy(const std::string& path, const PolicyLayout& layout)
{
    return WithPolicyFile(path, [&](const std::string& bytes) -> std::shared_ptr<GuidePolicy> {
        if (!IsZipArchive(bytes))
        {
            return std::make_shared<ActorCritic>(ParsePolicy(bytes, layout).weights);
        }
        const auto policy = std::make_shared<ScriptPolicy>(bytes, layout);
        if (policy->GetHeader().empty())
        {
            throw InputError(std::string("this TorchScript archive does not give its layout; save "
                                         "it with the extra file ") +
                             SCRIPT_POLICY_HEADER);
        }
        ParseHeader(policy->GetHeader(), layout);
        // A module of the wrong shape is refused now, and not in the middle of a run.
        policy->Decide(std::vector<float>(2 * layout.observation.size()));
        return policy;
    });
}

TrainedPolicy
ReadTrainedPolicy(const std::string& path, const PolicyLayout& layout)
{
    return WithPolicyFile(path,
                          [&](const std::string& bytes) { return ParsePolicy(bytes, layout); });
}

void
WriteTrainedPolicy(const std::string& path, const TrainedPolicy& policy)
{
    const PolicyWeights& weights = policy.weights;
    Json json{{"format", FORMAT},
              {"version", VERSION},
              {"observation", weights.layout.observation},
              {"action", weights.layout.action},
              {"hidden", weights.hidden},
              {"actor", weights.actor},
              {"critic", weights.critic},
              {"log_deviations", weights.logDeviations},
              {"settings", policy.settings},
              {"recorded_bytes", policy.recordedBytes},
              {"curve", Json::array()}};
    if (!policy.checksums.empty())
    {
        json["checksums"] = policy.checksums;
    }
    if (policy.partial)
    {
        json["partial"] = true;
    }
    for (const CurvePoint& point : policy.curve)
    {
        json["curve"].push_back({point.transitions, point.reward, point.fctRatio});
    }
    ReplaceFile(path, json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

} // namespace ns3::rdma
