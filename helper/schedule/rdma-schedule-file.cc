// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-file.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-json-text.h"
#include "ns3/rdma-schedule-verifier.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <istream>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using nlohmann::json;

/// Of steps and of transfers. The largest all-to-all that can be verified has 16.8 million.
constexpr uint64_t MOST_LISTED = 20000000;
constexpr uint64_t MOST_ROUTERS = 1000000000; ///< On all paths together.

uint32_t
ReadIndex(const json& value, const char* key)
{
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > UINT32_MAX || number != std::floor(number))
    {
        throw InputError(std::string("\"") + key +
                         "\" takes processor or router numbers from 0, not " +
                         (value.is_number() ? value.dump() : value.type_name()));
    }
    return static_cast<uint32_t>(number);
}

const json&
Require(const json& object, const char* key)
{
    const auto found = object.find(key);
    if (found == object.end())
    {
        throw InputError(std::string("\"") + key + "\" is missing");
    }
    return *found;
}

ScheduledTransfer
ReadTransfer(const json& object)
{
    auto read = [&object](const char* key) { return ReadIndex(Require(object, key), key); };
    ScheduledTransfer transfer{read("from"), read("to"), read("origin"), std::nullopt, {}};
    if (object.contains("target") && !object["target"].is_null())
    {
        transfer.target = read("target");
    }
    const json& routers = Require(object, "routers");
    if (!routers.is_array())
    {
        throw InputError("\"routers\" must be a list");
    }
    for (const json& router : routers)
    {
        transfer.routers.push_back(ReadIndex(router, "routers"));
    }
    return transfer;
}

std::optional<std::string>
ReadSetting(const json& document, const char* key)
{
    const auto found = document.find(key);
    if (found == document.end() || found->is_null())
    {
        return std::nullopt;
    }
    return found->is_string() ? found->get<std::string>() : found->dump();
}

std::string
DescribeLimits()
{
    return "a schedule has at most " + std::to_string(MOST_LISTED) +
           " steps, as many transfers, and " + std::to_string(MOST_ROUTERS) +
           " routers on all their paths";
}

/// Counting the braces that open transfers is many times as fast as reading them.
void
RefuseLongFile(const std::string& path)
{
    constexpr uint64_t SHORTEST_TRANSFER = 40; // Bytes.
    std::error_code notAFile;
    if (std::filesystem::file_size(path, notAFile) < MOST_LISTED * SHORTEST_TRANSFER || notAFile)
    {
        return;
    }
    std::vector<char> buffer(1 << 17);
    std::ifstream file;
    file.rdbuf()->pubsetbuf(buffer.data(), buffer.size());
    file.open(path, std::ios::binary);
    uint64_t objects = 0;
    while (file.ignore(std::numeric_limits<std::streamsize>::max(), '{').good())
    {
        // One of them may be the document.
        if (++objects > MOST_LISTED + 1)
        {
            throw InputError(path + ": " + DescribeLimits());
        }
    }
}

/// Takes transfers from the parser as they end, since a million would fill 1 GB as a document.
class StepCollector
{
  public:
    using Event = json::parse_event_t;

    explicit StepCollector(std::string path)
        : m_path(std::move(path))
    {
    }

    /// @return whether the parser is to keep @p parsed
    bool Handle(int depth, Event event, const json& parsed)
    {
        if (depth < m_ignoredDepth || (depth == m_ignoredDepth && event == Event::key))
        {
            m_ignoredDepth = NONE;
        }
        try
        {
            return m_ignoredDepth == NONE && HandleUsed(depth, event, parsed);
        }
        catch (const InputError& error)
        {
            throw InputError(m_path + ": " + GetPlace() + error.what());
        }
    }

    CollectiveSchedule TakeSchedule()
    {
        if (!m_found)
        {
            throw InputError(m_path + ": there is no \"schedule\"");
        }
        return std::move(m_schedule);
    }

  private:
    static constexpr int NONE = -1;

    bool HandleUsed(int depth, Event event, const json& parsed)
    {
        if (depth == 0 && event == Event::array_start)
        {
            Open(0);
        }
        else if (depth == 1 && event == Event::key)
        {
            m_listDepth = NONE;
            if (parsed == "schedule")
            {
                Open(1);
                return true;
            }
            if (TakeKey(depth, parsed, {"topology", "ports", "collective", "root"}))
            {
                return true;
            }
            if (const auto meant =
                    FindNearestName(m_key, {"topology", "ports", "collective", "root", "schedule"}))
            {
                throw InputError("unknown member " + QuoteInput(m_key) + "; did you mean '" +
                                 *meant + "'?");
            }
            return false;
        }
        if (m_listDepth != NONE)
        {
            return HandleWithin(depth, event, parsed);
        }
        if (depth == 1 && event != Event::value)
        {
            throw InputError("\"" + m_key + "\" must be a string or a number");
        }
        return true;
    }

    /// @return whether @p key is among those @p used. The value of any other is passed over.
    bool TakeKey(int depth, const json& key, std::initializer_list<std::string_view> used)
    {
        m_key = key.get_ref<const std::string&>();
        const bool isUsed = std::find(used.begin(), used.end(), m_key) != used.end();
        m_ignoredDepth = isUsed ? NONE : depth;
        return isUsed;
    }

    void Open(int depth)
    {
        if (m_found)
        {
            throw InputError("\"schedule\" is given twice");
        }
        m_found = true;
        m_listDepth = depth;
    }

    bool HandleWithin(int depth, Event event, const json& parsed)
    {
        const int level = depth - m_listDepth;
        m_inTransfer = level >= 2;
        if ((level == 0 || level == 1) && event != Event::array_start && event != Event::array_end)
        {
            throw InputError("the schedule must be a list of steps, each a list of transfers");
        }
        if (level == 1 && event == Event::array_start)
        {
            m_schedule.AddStep();
            CheckLimits();
        }
        if (level == 2 && event != Event::object_start)
        {
            AddTransfer(parsed);
            return false;
        }
        if (level == 3 && event == Event::key)
        {
            return TakeKey(depth, parsed, {"from", "to", "origin", "target", "routers"});
        }
        if (level == 4 && !parsed.is_number())
        {
            throw InputError("\"" + m_key + "\" takes only processor or router numbers");
        }
        return level != 1 || event != Event::array_end;
    }

    void AddTransfer(const json& parsed)
    {
        if (!parsed.is_object())
        {
            throw InputError("it must be an object with from, to, origin, target and routers");
        }
        const ScheduledTransfer transfer = ReadTransfer(parsed);
        m_routers += transfer.routers.size();
        m_schedule.AddTransfer(transfer);
        CheckLimits();
    }

    void CheckLimits() const
    {
        if (m_schedule.GetNSteps() > MOST_LISTED || m_schedule.GetNTransfers() > MOST_LISTED ||
            m_routers > MOST_ROUTERS)
        {
            throw InputError(DescribeLimits());
        }
    }

    /// @return the transfer that is being read, if any, to start a message with
    std::string GetPlace() const
    {
        if (!m_inTransfer)
        {
            return "";
        }
        const uint32_t step = m_schedule.GetNSteps() - 1;
        return NameScheduledTransfer(step, m_schedule.GetNTransfers(step)) + ": ";
    }

    std::string m_path;
    CollectiveSchedule m_schedule;
    uint64_t m_routers{0};
    std::string m_key;        ///< The last one met.
    int m_listDepth{NONE};    ///< Of the list of steps, while the parser is in it.
    int m_ignoredDepth{NONE}; ///< Of an unused member, while the parser is in it.
    bool m_inTransfer{false};
    bool m_found{false};
};

} // namespace

ScheduleFile
ReadScheduleFile(const std::string& path)
{
    RefuseLongFile(path);
    JsonText text(path);
    std::istream stream(&text);
    StepCollector collector(path);
    try
    {
        const json document =
            json::parse(stream, [&](int depth, json::parse_event_t event, json& parsed) {
                return collector.Handle(depth, event, parsed);
            });
        return {{ReadSetting(document, "topology"),
                 ReadSetting(document, "ports"),
                 ReadSetting(document, "collective"),
                 ReadSetting(document, "root")},
                collector.TakeSchedule()};
    }
    catch (const json::exception& error)
    {
        // Leave out the library's error code, and the token, which may be long or binary.
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find(' ') + 1, 200);
        throw InputError(path + ": not JSON in UTF-8: " + cause);
    }
}

} // namespace ns3::rdma
