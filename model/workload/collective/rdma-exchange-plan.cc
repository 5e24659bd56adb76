// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-exchange-plan.h"

#include <algorithm>
#include <utility>

namespace ns3::rdma
{

namespace
{

/// A tag has the chunk in its upper half, and below that this flag and the step.
constexpr uint32_t OPENS_CHUNK = 1U << 31;

uint64_t
JoinChunk(uint32_t chunk, uint32_t rest)
{
    return uint64_t{chunk} << 32 | rest;
}

/// @return the bytes of the parts @p first to @p end - 1, of @p parts that differ by at most one
uint64_t
GetShare(uint64_t bytes, uint32_t parts, uint32_t first, uint32_t end)
{
    const uint64_t larger = bytes % parts;
    return bytes / parts * (end - first) + std::clamp<uint64_t>(larger, first, end) - first;
}

} // namespace

ExchangePlan::ExchangePlan(std::shared_ptr<const CollectiveAlgorithm> algorithm,
                           uint64_t bytes,
                           uint32_t chunks,
                           uint32_t window)
    : m_algorithm(std::move(algorithm)),
      m_bytes(bytes),
      m_chunks(chunks),
      m_window(window)
{
}

uint32_t
ExchangePlan::GetChunk(const Transfer& transfer)
{
    return transfer.tag >> 32;
}

Exchange
ExchangePlan::GetExchange(const Transfer& transfer) const
{
    return m_algorithm->GetExchange(transfer.from, GetChunk(transfer), transfer.tag % OPENS_CHUNK);
}

uint64_t
ExchangePlan::GetBytes(uint32_t chunk, const Exchange& exchange) const
{
    return GetShare(GetShare(m_bytes, m_chunks, chunk, chunk + 1),
                    m_algorithm->GetExtent().blocks,
                    exchange.firstBlock,
                    exchange.endBlock);
}

bool
ExchangePlan::Opens(uint32_t rank, uint32_t chunk) const
{
    for (uint32_t step = 0; step < m_algorithm->GetExtent().steps; ++step)
    {
        const Exchange exchange = m_algorithm->GetExchange(rank, chunk, step);
        if (exchange.to || exchange.from)
        {
            return exchange.to.has_value();
        }
    }
    return false;
}

void
ExchangePlan::OpenNextChunk(uint32_t rank, Released& released)
{
    for (uint32_t& next = m_nextChunks[rank]; next < m_chunks;)
    {
        if (const uint32_t chunk = next++; Opens(rank, chunk))
        {
            const size_t first = released.size();
            Advance(m_progress.try_emplace(JoinChunk(chunk, rank)).first, released);
            released[first].tag |= OPENS_CHUNK;
            return;
        }
    }
}

void
ExchangePlan::Advance(ProgressMap::iterator entry, Released& released)
{
    const uint32_t chunk = entry->first >> 32;
    const auto rank = static_cast<uint32_t>(entry->first);
    Progress& progress = entry->second;
    while (true)
    {
        if (progress.awaited)
        {
            std::vector<uint32_t>& heard = progress.heardFrom;
            const auto message = std::find(heard.begin(), heard.end(), *progress.awaited);
            if (message == heard.end())
            {
                return;
            }
            heard.erase(message);
        }
        if (progress.nextStep == m_algorithm->GetExtent().steps)
        {
            m_progress.erase(entry);
            return;
        }
        const uint32_t step = progress.nextStep++;
        const Exchange exchange = m_algorithm->GetExchange(rank, chunk, step);
        if (exchange.to)
        {
            released.push_back(
                {rank, *exchange.to, GetBytes(chunk, exchange), JoinChunk(chunk, step)});
        }
        progress.awaited = exchange.from;
    }
}

void
ExchangePlan::Begin(Released& released)
{
    m_progress.clear();
    m_nextChunks.assign(m_algorithm->GetExtent().ranks, 0);
    for (uint32_t place = 0; place < std::min(m_window, m_chunks); ++place)
    {
        for (uint32_t rank = 0; rank < m_nextChunks.size(); ++rank)
        {
            OpenNextChunk(rank, released);
        }
    }
}

void
ExchangePlan::OnArrival(const Transfer& transfer, Released& released)
{
    const uint32_t chunk = GetChunk(transfer);
    const auto entry = m_progress.try_emplace(JoinChunk(chunk, transfer.to)).first;
    Progress& progress = entry->second;
    if (progress.awaited == transfer.from)
    {
        progress.awaited.reset();
    }
    else
    {
        progress.heardFrom.push_back(transfer.from);
    }
    if (progress.nextStep > 0 || !Opens(transfer.to, chunk))
    {
        Advance(entry, released);
    }
}

void
ExchangePlan::OnAcknowledgement(const Transfer& transfer, Released& released)
{
    if (transfer.tag & OPENS_CHUNK)
    {
        OpenNextChunk(transfer.from, released);
    }
}

} // namespace ns3::rdma
