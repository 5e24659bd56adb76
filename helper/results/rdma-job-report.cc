// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-job-report.h"

#include "rdma-flow-statistics.h"
#include "rdma-readable-text.h"

#include "ns3/rdma-quantity.h"

#include <boost/algorithm/string/replace.hpp>
#include <iomanip>
#include <sstream>

namespace ns3::rdma
{

namespace
{

void
PrintJobRow(std::ostream& os, const std::array<std::string, 9>& cells)
{
    constexpr std::array WIDTHS{3, 13, 16, 5, 10, 9, 8, 7, 7};
    constexpr size_t TEXT_COLUMNS = 3;
    for (size_t i = 0; i < cells.size(); ++i)
    {
        os << (i < TEXT_COLUMNS ? std::left : std::right) << std::setw(WIDTHS[i]) << cells[i]
           << (i + 1 < cells.size() ? ' ' : '\n');
    }
}

std::string
ToReadableBandwidth(std::optional<double> bandwidth)
{
    return bandwidth ? ToReadableNumber(*bandwidth, 2) : "-";
}

/// A script chooses the names of its own jobs.
std::string
ToCsvCell(const std::string& text)
{
    return text.find_first_of(",\"\r\n") == std::string::npos
               ? text
               : '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

void
WriteOutcome(OutputFile& file, const JobResult& job, const RepetitionResult& repetition)
{
    if (repetition.start != NEVER)
    {
        file << OutputFile::InNanoseconds{repetition.start};
    }
    if (repetition.status == FlowStatus::COMPLETED)
    {
        file << ',' << OutputFile::InNanoseconds{repetition.completionTime} << ','
             << job.GetAlgorithmBandwidth(repetition.completionTime) << ',';
        if (const auto bus = job.GetBusBandwidth(repetition.completionTime))
        {
            file << *bus;
        }
    }
    else
    {
        file << ",,,";
    }
    file << ',' << GetFlowStatusName(repetition.status) << '\n';
}

} // namespace

JobFigures::JobFigures(const JobResult& job)
{
    double sum = 0;
    for (const RepetitionResult& repetition : job.repetitions)
    {
        if (repetition.status == FlowStatus::COMPLETED)
        {
            const double time = repetition.completionTime;
            ++completed;
            sum += time;
            min = std::min(min.value_or(time), time);
            max = std::max(max.value_or(time), time);
        }
    }
    if (completed > 0)
    {
        mean = sum / completed;
        algorithmBandwidth = job.GetAlgorithmBandwidth(*mean);
        busBandwidth = job.GetBusBandwidth(*mean);
    }
}

void
PrintJobs(std::ostream& os, const std::vector<JobResult>& jobs)
{
    constexpr size_t MOST_PRINTED = 16;
    std::ostringstream text; // Leaves the caller's formatting flags alone.
    PrintJobRow(text, {"", "", "", "", "", "", "mean", "algbw", "busbw"});
    PrintJobRow(
        text,
        {"Job", "operation", "algorithm", "ranks", "size", "completed", "time", "GB/s", "GB/s"});
    for (size_t index = 0; index < std::min(jobs.size(), MOST_PRINTED); ++index)
    {
        const JobResult& job = jobs[index];
        const JobFigures figures(job);
        PrintJobRow(
            text,
            {std::to_string(index),
             job.description.operation,
             job.description.algorithm,
             ToReadableCount(job.ranks),
             FormatBytes(job.description.bytes),
             std::to_string(figures.completed) + "/" + std::to_string(job.repetitions.size()),
             figures.mean ? ToReadableTime(*figures.mean) : "-",
             ToReadableBandwidth(figures.algorithmBandwidth),
             ToReadableBandwidth(figures.busBandwidth)});
    }
    if (jobs.size() > MOST_PRINTED)
    {
        text << "and " << ToReadableCount(jobs.size() - MOST_PRINTED)
             << " more, which --out lists in collectives.csv\n";
    }
    os << text.str();
}

void
WriteCollectivesCsv(OutputFile& file, const std::vector<JobResult>& jobs)
{
    file << "job,repetition,operation,algorithm,ranks,bytes,start_ns,time_ns,algbw_GBps,busbw_GBps,"
            "status\n";
    for (size_t index = 0; index < jobs.size(); ++index)
    {
        const JobResult& job = jobs[index];
        for (size_t repetition = 0; repetition < job.repetitions.size(); ++repetition)
        {
            file << index << ',' << repetition << ',' << ToCsvCell(job.description.operation) << ','
                 << ToCsvCell(job.description.algorithm) << ',' << job.ranks << ','
                 << job.description.bytes << ',';
            WriteOutcome(file, job, job.repetitions[repetition]);
        }
    }
    file.Close();
}

} // namespace ns3::rdma
