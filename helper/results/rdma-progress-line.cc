// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-progress-line.h"

#include "rdma-readable-text.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <unistd.h>

namespace ns3::rdma
{

namespace
{

std::string
DescribeWait(double seconds)
{
    if (seconds < 100)
    {
        return ToReadableNumber(std::ceil(seconds), 0) + " s";
    }
    return seconds < 6000 ? ToReadableNumber(seconds / 60, 0) + " min"
                          : ToReadableNumber(seconds / 3600, 1) + " h";
}

} // namespace

ProgressLine::ProgressLine()
    : ProgressLine(std::cerr, isatty(STDERR_FILENO), [start = std::chrono::steady_clock::now()] {
          return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
      })
{
}

ProgressLine::ProgressLine(std::ostream& os, bool isTerminal, std::function<double()> clock)
    : m_os(os),
      m_isTerminal(isTerminal),
      m_clock(std::move(clock))
{
}

ProgressLine::~ProgressLine()
{
    Clear();
}

void
ProgressLine::Update(double fraction, Picoseconds now)
{
    if (!IsDue())
    {
        return;
    }
    const double elapsed = m_clock();
    // A log of a run that takes a day still has under a hundred lines.
    m_due = elapsed + (m_isTerminal ? 0.25 : std::max(10.0, elapsed / 10));

    // The caller's total may be an estimate, and a run that reports is not over.
    fraction = fraction > 0 ? std::min(fraction, 0.999) : 0;
    std::string line = ToReadableNumber(100 * fraction, 1) + "% done, " +
                       ToReadableNumber(static_cast<double>(now) / MILLISECOND, 3) +
                       " ms simulated";
    if (fraction > 1e-6)
    {
        line += ", about " + DescribeWait(elapsed * (1 - fraction) / fraction) + " left";
    }
    if (m_isTerminal)
    {
        m_columns = std::max(m_columns, line.size());
        line.resize(m_columns, ' ');
    }
    m_os << (m_isTerminal ? '\r' + line : line + '\n') << std::flush;
}

void
ProgressLine::Clear()
{
    if (m_columns > 0)
    {
        m_os << '\r' + std::string(m_columns, ' ') + '\r' << std::flush;
        m_columns = 0;
    }
}

} // namespace ns3::rdma
