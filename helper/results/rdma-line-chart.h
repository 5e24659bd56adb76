// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_LINE_CHART_H
#define RDMA_LINE_CHART_H

#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * Draw a figure from a CSV file with utils/line_chart.py, which needs Python and matplotlib.
 *
 * A figure is never worth a run's results, so a failure to draw only prints its cause and cure.
 *
 * @param csv the table, with a header
 * @param figure the file to write, whose ending picks the format
 * @param options the script's, each as `--name=value`; no shell reads them
 * @return whether the figure was drawn
 * @throw InputError if it could not be written, as on a full disk
 */
bool DrawLineChart(const std::string& csv,
                   const std::string& figure,
                   const std::vector<std::string>& options);

} // namespace ns3::rdma

#endif // RDMA_LINE_CHART_H
