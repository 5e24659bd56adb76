// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-transfer-file.h"

#include "rdma-flow-columns.h"
#include "rdma-transfer-columns.h"

#include "ns3/rdma-text-reader.h"
#include "ns3/rdma-user-text.h"

#include <boost/algorithm/string.hpp>
#include <unordered_map>

namespace ns3::rdma
{

namespace
{

class TransferFileReader
{
  public:
    TransferFileReader(const std::string& path, uint32_t ranks)
        : m_path(path),
          m_reader(path),
          m_ranks(ranks)
    {
    }

    TransferGraph Read()
    {
        if (!m_reader.FindRow())
        {
            m_reader.Refuse("there are no transfers here: expected rows of '" +
                            std::string(TransferColumns::LAYOUT) + "'");
        }
        m_columns = TransferColumns(m_reader);
        m_reader.LimitRows(TransferGraph::MOST_TRANSFERS, "transfers");
        do
        {
            ReadRow();
        } while (m_reader.NextRow());
        ResolveDependencies();
        RefuseCycle();
        return std::move(m_graph);
    }

  private:
    struct Row
    {
        uint64_t id;
        uint64_t line;
    };

    uint32_t ReadRank(size_t column, std::string_view what, uint64_t id) const
    {
        const uint64_t rank = m_reader.GetInteger(column, what);
        if (rank >= m_ranks)
        {
            m_reader.Refuse(Name(id) + " names rank " + std::to_string(rank) +
                            ", which does not exist: there are " + std::to_string(m_ranks) +
                            " ranks, numbered from 0");
        }
        return rank;
    }

    void ReadRow()
    {
        m_columns.Fit(m_reader);
        const uint64_t id = m_reader.GetInteger(m_columns.id, "id");
        Transfer transfer{ReadRank(m_columns.source, "source", id),
                          ReadRank(m_columns.destination, "destination", id),
                          ReadFlowSize(m_reader, m_columns.size, m_columns.sizeUnit)};
        if (transfer.from == transfer.to)
        {
            m_reader.Refuse(Name(id) + " goes from rank " + std::to_string(transfer.from) +
                            " to itself");
        }
        if (transfer.bytes > INT64_MAX - m_totalBytes)
        {
            m_reader.Refuse("the transfers must have fewer than 2^63 bytes in all");
        }
        m_totalBytes += transfer.bytes;
        if (!IsAbsent(m_reader.GetField(m_columns.delay)))
        {
            transfer.delay = m_reader.GetTime(m_columns.delay, "delay", m_columns.delayUnit);
        }
        const uint32_t number = m_reader.WithPlace([&] { return m_graph.Add(transfer); });
        if (const auto [first, isNew] = m_numbers.emplace(id, number); !isNew)
        {
            m_reader.Refuse(Name(id) + " is already on line " +
                            std::to_string(m_rows[first->second].line));
        }
        m_rows.push_back({id, m_reader.GetLineNumber()});
        for (size_t column = m_columns.after;
             column < std::min(m_reader.GetNFields(), m_columns.afterEnd);
             ++column)
        {
            ReadDependencies(number, m_reader.GetField(column));
        }
    }

    /// @param cell one id, or a list of them
    void ReadDependencies(uint32_t number, std::string_view cell)
    {
        if (cell.find(",0") != std::string_view::npos)
        {
            m_reader.Refuse(QuoteInput(cell) +
                            " could be one number or a list; separate ids with spaces");
        }
        std::vector<std::string> ids;
        for (const std::string& id : boost::split(ids, cell, boost::is_any_of(" ,;")))
        {
            if (!IsAbsent(id))
            {
                m_waits.emplace_back(number,
                                     m_reader.WithPlace([&] { return ParseInteger(id); }, "after"));
            }
        }
    }

    void ResolveDependencies()
    {
        for (const auto& [later, id] : m_waits)
        {
            const auto earlier = m_numbers.find(id);
            if (earlier == m_numbers.end())
            {
                Refuse(later, "waits for " + Name(id) + ", which is not in the file");
            }
            m_graph.AddDependency(later, earlier->second);
        }
    }

    void RefuseCycle()
    {
        constexpr size_t MOST_NAMED = 8;
        const std::vector<uint32_t> cycle = m_graph.FindCycle();
        if (cycle.empty())
        {
            return;
        }
        std::string chain;
        for (size_t i = 0; i < std::min(cycle.size(), MOST_NAMED); ++i)
        {
            chain += std::to_string(m_rows[cycle[i]].id) + " after ";
        }
        Refuse(cycle[0],
               "is in a dependency cycle: " + chain +
                   (cycle.size() > MOST_NAMED ? "... after " : "") +
                   std::to_string(m_rows[cycle[0]].id));
    }

    static bool IsAbsent(std::string_view cell)
    {
        return cell.empty() || cell == "-";
    }

    static std::string Name(uint64_t id)
    {
        return "transfer " + std::to_string(id);
    }

    [[noreturn]] void Refuse(uint32_t number, const std::string& cause) const
    {
        const Row& row = m_rows[number];
        throw InputError(m_path + ":" + std::to_string(row.line) + ": " + Name(row.id) + " " +
                         cause);
    }

    std::string m_path;
    TextReader m_reader;
    uint32_t m_ranks;
    TransferColumns m_columns;
    uint64_t m_totalBytes{0};
    TransferGraph m_graph;
    std::vector<Row> m_rows;                            ///< By number in the graph.
    std::unordered_map<uint64_t, uint32_t> m_numbers;   ///< By id.
    std::vector<std::pair<uint32_t, uint64_t>> m_waits; ///< A number, and an id that it waits for.
};

} // namespace

TransferGraph
ReadTransferFile(const std::string& path, uint32_t ranks)
{
    return TransferFileReader(path, ranks).Read();
}

} // namespace ns3::rdma
