// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PROGRESS_LINE_H
#define RDMA_PROGRESS_LINE_H

#include "ns3/rdma-units.h"

#include <functional>
#include <iosfwd>

namespace ns3::rdma
{

/// Tells the user how far a long run has come. A run of under two seconds shows nothing.
class ProgressLine
{
  public:
    /// Report on standard error, counting time from now.
    ProgressLine();

    /**
     * @param os must outlive this
     * @param isTerminal whether to rewrite one line, or to add one now and then for a log
     * @param clock gives the seconds since the run began
     */
    ProgressLine(std::ostream& os, bool isTerminal, std::function<double()> clock);

    /// Calls Clear.
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    /// @return whether Update would print, for callers to whom the fraction is costly. It only
    /// reads the clock.
    bool IsDue() const
    {
        return m_clock() >= m_due;
    }

    /// Print, if that is due, that @p fraction (0 to 1) of the work is done at the simulated time
    /// @p now.
    void Update(double fraction, Picoseconds now);

    /// Erase the line from a terminal, to make way for other text.
    void Clear();

  private:
    std::ostream& m_os;
    bool m_isTerminal;
    std::function<double()> m_clock;
    double m_due{2};     ///< Seconds.
    size_t m_columns{0}; ///< Of the line on the terminal.
};

} // namespace ns3::rdma

#endif // RDMA_PROGRESS_LINE_H
