// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-schedule-file.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-schedule-verifier.h"

#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

using nlohmann::json;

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
    if (found->is_structured())
    {
        throw InputError(std::string("\"") + key + "\" must be a string or a number");
    }
    return found->is_string() ? found->get<std::string>() : found->dump();
}

/// Takes transfers from the parser as they end, since a million would fill 1 GB as a document.
class StepCollector
{
  public:
    using Event = json::parse_event_t;

    /// @return whether the parser is to keep @p parsed
    bool Handle(int depth, Event event, const json& parsed)
    {
        if (depth == 0 && event == Event::array_start)
        {
            Open(0);
        }
        else if (depth == 1 && event == Event::key)
        {
            m_listDepth = OUTSIDE;
            if (parsed == "schedule")
            {
                Open(1);
            }
            return true;
        }
        return m_listDepth == OUTSIDE || HandleWithin(depth - m_listDepth, event, parsed);
    }

    CollectiveSchedule TakeSchedule()
    {
        if (!m_found)
        {
            throw InputError("there is no \"schedule\"");
        }
        return std::move(m_schedule);
    }

  private:
    static constexpr int OUTSIDE = -1;

    void Open(int depth)
    {
        if (m_found)
        {
            throw InputError("\"schedule\" is given twice");
        }
        m_found = true;
        m_listDepth = depth;
    }

    bool HandleWithin(int level, Event event, const json& parsed)
    {
        const bool isList = event == Event::array_start || event == Event::array_end;
        if ((level == 0 || level == 1) && !isList)
        {
            throw InputError("the schedule must be a list of steps, each a list of transfers");
        }
        if (level == 1 && event == Event::array_start)
        {
            m_schedule.AddStep();
        }
        if (level == 2 && event != Event::object_start)
        {
            AddTransfer(parsed);
            return false;
        }
        return true;
    }

    void AddTransfer(const json& parsed)
    {
        try
        {
            if (!parsed.is_object())
            {
                throw InputError("it must be an object with from, to, origin, target and routers");
            }
            m_schedule.AddTransfer(ReadTransfer(parsed));
        }
        catch (const InputError& error)
        {
            const uint32_t step = m_schedule.GetNSteps() - 1;
            throw InputError(NameScheduledTransfer(step, m_schedule.GetNTransfers(step)) + ": " +
                             error.what());
        }
    }

    CollectiveSchedule m_schedule;
    int m_listDepth{OUTSIDE}; ///< Of the list of steps, while the parser is in it.
    bool m_found{false};
};

ScheduleFile
Parse(std::istream& stream)
{
    StepCollector collector;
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

} // namespace

ScheduleFile
ReadScheduleFile(const std::string& path)
{
    std::ifstream stream(path, std::ios::binary);
    stream.peek(); // A folder opens, and fails only when read.
    if (!stream)
    {
        throw InputError(path + ": cannot be read: " + std::strerror(errno));
    }
    try
    {
        return Parse(stream);
    }
    catch (const json::exception& error)
    {
        // Leave out the library's error code, and the token, which may be long or binary.
        std::string cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find(' ') + 1);
        throw InputError(path + ": not JSON in UTF-8: " + cause);
    }
    catch (const InputError& error)
    {
        throw InputError(path + ": " + error.what());
    }
}

} // namespace ns3::rdma
