// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-flow-columns.h"

#include "ns3/rdma-user-text.h"

#include <algorithm>
#include <map>

namespace ns3::rdma
{

FlowColumns::FlowColumns(TextReader& reader)
{
    if (reader.GetHeading().size() > 6)
    {
        reader.FitFields(reader.GetHeading().size());
    }
    m_count = reader.GetNFields();
    m_startsWithNumber = LooksLikeNumber(reader.GetField(0));
    m_places.fill(ABSENT);
    const bool allKnown = reader.GetHeading().size() == m_count && ReadNames(reader);
    const bool enough = std::count(&m_places[SOURCE], &m_places[PRIORITY], ABSENT) == 0;
    // Among five or six columns, a name that is not known here may be the priority's.
    if (!enough || (!allKnown && m_count <= 6))
    {
        TakeUsualPlaces(reader);
    }
    if (reader.GetHeading().size() == m_count)
    {
        const auto getOne = [&](Role role) {
            return std::string("1").append(ColumnName(reader.GetHeading()[m_places[role]]).unit);
        };
        reader.WithPlace(
            [&] {
                m_sizeUnit = ParseBytes(getOne(SIZE));
                m_timeUnit = ParseTime(getOne(START), SECOND);
            },
            "the header row's unit:");
    }
}

std::optional<FlowColumns::Role>
FlowColumns::FindRole(const std::string& name)
{
    static const std::map<std::string, Role> roles{
        {"src", SOURCE},
        {"source", SOURCE},
        {"dst", DESTINATION},
        {"dest", DESTINATION},
        {"destination", DESTINATION},
        {"bytes", SIZE},
        {"size", SIZE},
        {"flow_size", SIZE},
        {"start", START},
        {"start_time", START},
        {"priority", PRIORITY},
        {"prio", PRIORITY},
        {"pg", PRIORITY},
        {"dport", LABEL},
        {"dst_port", LABEL},
        {"id", UNUSED},
    };
    const auto found = roles.find(name);
    return found == roles.end() ? std::nullopt : std::optional(found->second);
}

bool
FlowColumns::ReadNames(const TextReader& reader)
{
    bool allKnown = true;
    for (size_t place = 0; place < m_count; ++place)
    {
        const std::string& title = reader.GetHeading()[place];
        m_layout += (place == 0 ? "" : " ") + title;
        const std::optional<Role> role = FindRole(ColumnName(title).name);
        allKnown &= role.has_value();
        if (role.value_or(UNUSED) == UNUSED)
        {
            continue;
        }
        if (m_places[*role] != ABSENT)
        {
            reader.Refuse("the header row names the column " + QuoteInput(title) + " twice");
        }
        m_places[*role] = place;
    }
    return allKnown;
}

void
FlowColumns::TakeUsualPlaces(const TextReader& reader)
{
    m_layout = m_count == 5 ? "src dst priority bytes start" : "src dst priority dport bytes start";
    if (m_count < 5 || m_count > 6)
    {
        reader.Refuse("the flow has " + std::to_string(m_count) + " fields; expected '" + m_layout +
                      "', or a header row that names each column, with src, dst, bytes and start");
    }
    const decltype(m_places) usual{0, 1, m_count - 2, m_count - 1, 2, m_count == 6 ? 3 : ABSENT};
    for (size_t role = 0; role < usual.size(); ++role)
    {
        if (m_places[role] != ABSENT && m_places[role] != usual[role])
        {
            reader.Refuse("the header row has " + QuoteInput(reader.GetHeading()[m_places[role]]) +
                          " out of place; use the order, or all the names, of '" + m_layout + "'");
        }
    }
    m_places = usual;
}

Flow
FlowColumns::Read(TextReader& reader) const
{
    reader.FitFields(m_count);
    reader.ExpectFields(m_count, m_count, m_layout);
    if (m_startsWithNumber && !LooksLikeNumber(reader.GetField(0)))
    {
        // A spreadsheet's row of totals could otherwise pass for a flow.
        reader.Refuse("the row starts with " + QuoteInput(reader.GetField(0)) + ", not a number");
    }
    constexpr NodeId HIGHEST = std::numeric_limits<NodeId>::max();
    Flow flow{};
    flow.source = reader.GetInteger(m_places[SOURCE], "source", 0, HIGHEST);
    flow.destination = reader.GetInteger(m_places[DESTINATION], "destination", 0, HIGHEST);
    if (m_places[PRIORITY] != ABSENT)
    {
        flow.priority = reader.GetInteger(m_places[PRIORITY], "priority", 0, PRIORITIES - 1);
    }
    if (m_places[LABEL] != ABSENT)
    {
        flow.label = reader.GetInteger(m_places[LABEL], "dport", 0, UINT16_MAX);
    }
    flow.bytes = ReadFlowSize(reader, m_places[SIZE], m_sizeUnit);
    flow.start = reader.GetTime(m_places[START], "start", m_timeUnit);
    return flow;
}

uint64_t
ReadFlowSize(const TextReader& reader, size_t column, uint64_t bareUnit)
{
    const uint64_t bytes = reader.GetBytes(column, "size", bareUnit);
    if (bytes > INT64_MAX)
    {
        reader.Refuse("a flow has fewer than 2^63 bytes");
    }
    if (bytes == 0)
    {
        reader.Refuse("the size is zero; a flow has at least one byte");
    }
    return bytes;
}

} // namespace ns3::rdma
