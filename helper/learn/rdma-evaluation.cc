// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-evaluation.h"

#include "rdma-guided-run.h"
#include "rdma-policy-file.h"

#include "ns3/rdma-guide-option.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-sample-statistics.h"
#include "ns3/rdma-series-run.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <iomanip>
#include <unistd.h>

namespace ns3::rdma
{

namespace
{

const std::vector<std::string> GUIDES{"base", "fair", "rdi", "online"};
constexpr const char* TABLE_FILE = "/evaluation.csv";

constexpr int LABEL_WIDTH = 30;
constexpr int CELL_WIDTH = 22;
constexpr int CHANGE_WIDTH = 8;

/// @return the mean, and half the width of its 95% confidence interval by Student's t
std::string
Describe(std::vector<double> values)
{
    const size_t seeds = values.size();
    values.erase(
        std::remove_if(values.begin(), values.end(), [](double x) { return std::isnan(x); }),
        values.end());
    if (values.empty())
    {
        return "-";
    }
    const double mean = GetSampleMean(values);
    std::ostringstream text;
    text << std::fixed
         << std::setprecision(mean >= 1000 || mean == 0 ? 0
                              : mean >= 10              ? 1
                                                        : 3)
         << mean;
    if (values.size() > 1)
    {
        text << " +- " << GetHalfWidth(values);
    }
    if (values.size() < seeds)
    {
        text << " (n=" << values.size() << ')';
    }
    return text.str();
}

/// Only seeds with both values count, since each seed has traffic of its own.
std::string
DescribeChange(const std::vector<double>& from, const std::vector<double>& to)
{
    double before = 0;
    double after = 0;
    for (size_t seed = 0; seed < from.size(); ++seed)
    {
        if (!std::isnan(from[seed] + to[seed]))
        {
            before += from[seed];
            after += to[seed];
        }
    }
    std::ostringstream text;
    if (before > 0)
    {
        text << std::fixed << std::setprecision(1) << std::showpos << 100 * (after / before - 1)
             << '%';
    }
    return text.str();
}

} // namespace

GuideEvaluation::GuideEvaluation(EvaluationPlan plan,
                                 const std::function<void(const std::string&)>& warn)
    : m_plan(std::move(plan))
{
    CheckGuides();
    const auto has = [&](const char* guide) {
        return std::count(m_plan.guides.begin(), m_plan.guides.end(), guide) > 0;
    };
    if (has("rdi") || has("online") || !m_plan.policy.empty())
    {
        m_policy = LoadPolicy(m_plan.policy, m_plan.task.GetLayout());
    }
    if (has("online") && !std::dynamic_pointer_cast<ActorCritic>(m_policy))
    {
        throw InputError(m_plan.policy +
                         ": a TorchScript policy has no critic, so it cannot learn online");
    }
    const Interruption interruption;
    try
    {
        RunSeeds(warn);
    }
    catch (const RunInterrupted&)
    {
        if (m_plan.scenario.out.empty() || m_runs.empty())
        {
            throw;
        }
        OutputFile file(m_plan.scenario.out + TABLE_FILE);
        WriteCsv(file);
        throw RunInterrupted("the runs that ended are in " + file.CloseAsPartial());
    }
    if (!m_plan.scenario.out.empty())
    {
        OutputFile file(m_plan.scenario.out + TABLE_FILE);
        WriteCsv(file);
    }
}

void
GuideEvaluation::RemoveEarlierResults(std::vector<std::string> inputs) const
{
    namespace fs = std::filesystem;
    const std::string table = m_plan.scenario.out + TABLE_FILE;
    const std::vector<std::string> tables{table, OutputFile::GetPartialPath(table)};
    inputs.push_back(m_plan.policy);
    const OutputFolder top(m_plan.scenario.out, inputs, tables);
    std::error_code kept;
    for (const std::string& guide : GUIDES)
    {
        const fs::path folder = fs::path(m_plan.scenario.out) / guide;
        if (guide != m_plan.guides.front() && fs::is_directory(folder, kept))
        {
            const OutputFolder emptied(folder, inputs);
            rmdir(folder.c_str());
        }
    }
    for (const std::string& path : tables)
    {
        fs::remove(path, kept);
    }
}

void
GuideEvaluation::RunSeeds(const std::function<void(const std::string&)>& warn)
{
    ScenarioOptions options = m_plan.scenario;
    const std::filesystem::path out = options.out;
    for (uint64_t index = 0; index < m_plan.seeds; ++index)
    {
        for (const std::string& guide : m_plan.guides)
        {
            options.out = index == 0 && !out.empty() ? out / guide : "";
            RunGuide(guide, options, warn);
        }
        options.seed = std::to_string(ParseInteger(m_runs.back().seed) + 1);
        options.pcap = options.series = options.interval = "";
    }
}

void
GuideEvaluation::CheckGuides() const
{
    for (const std::string& guide : m_plan.guides)
    {
        if (std::count(GUIDES.begin(), GUIDES.end(), guide) == 0)
        {
            throw InputError("unknown guide " + QuoteInput(guide) + SuggestName(guide, GUIDES));
        }
        if (std::count(m_plan.guides.begin(), m_plan.guides.end(), guide) > 1)
        {
            throw InputError("the guide " + guide + " is named twice");
        }
    }
    if (m_plan.guides.empty() || m_plan.seeds == 0)
    {
        throw InputError("an evaluation needs a guide and a seed");
    }
}

void
GuideEvaluation::InstallGuide(const std::string& guide, Scenario& scenario) const
{
    if (guide == "base")
    {
        return;
    }
    if (guide == "fair")
    {
        InstallGuidance(scenario);
    }
    else if (guide == "rdi")
    {
        InstallRdi(scenario, m_policy, GuideAgent::FROZEN, m_plan.task);
    }
    else
    {
        // Each run learns on a copy, so that all start from the same policy.
        const PolicyWeights weights = static_cast<ActorCritic&>(*m_policy).GetWeights();
        InstallRdi(scenario,
                   std::make_shared<ActorCritic>(weights),
                   GuideAgent::ONLINE,
                   m_plan.task);
    }
    scenario.AddFinisher([this, guide](RunSummary& summary) {
        summary.config["guide"] = guide;
        if (guide != "fair")
        {
            summary.config["policy"] = m_plan.policy.empty() ? "shipped" : m_plan.policy;
        }
    });
}

void
GuideEvaluation::RunGuide(const std::string& guide,
                          ScenarioOptions options,
                          const std::function<void(const std::string&)>& warn)
{
    const std::clock_t began = std::clock();
    std::vector<RunFigure> figures;
    const auto drive = [&](Scenario& scenario) {
        // Only now is the scenario known to be good.
        if (m_runs.empty() && !m_plan.scenario.out.empty())
        {
            RemoveEarlierResults(scenario.GetInputs());
        }
        InstallGuide(guide, scenario);
        RunMeter meter(scenario);
        RunSummary summary = scenario.Run();
        if (guide == m_plan.guides.front())
        {
            m_victims = meter.FindVictims();
        }
        figures = meter.GetFigures(summary, m_victims);
        return summary;
    };
    const RunSummary summary =
        RunOneOfSeries(std::move(options), drive, [&](const std::string& warning) {
            if (warn)
            {
                warn(guide + ": " + warning);
            }
        });
    m_runs.push_back({guide,
                      summary.config.at("seed"),
                      std::move(figures),
                      static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC,
                      Scenario::GetExitStatus(summary)});
}

std::vector<double>
GuideEvaluation::Gather(size_t guide, size_t figure) const
{
    std::vector<double> values;
    for (size_t run = guide; run < m_runs.size(); run += m_plan.guides.size())
    {
        values.push_back(m_runs[run].figures[figure].value);
    }
    return values;
}

void
GuideEvaluation::Print(std::ostream& os) const
{
    const auto printRow = [&](const std::string& label, auto cell, auto change) {
        std::ostringstream row;
        row << std::left << std::setw(LABEL_WIDTH) << label << std::right;
        for (size_t guide = 0; guide < m_plan.guides.size(); ++guide)
        {
            row << ' ' << std::setw(CELL_WIDTH) << cell(guide);
            if (guide > 0)
            {
                row << ' ' << std::setw(CHANGE_WIDTH) << change(guide);
            }
        }
        os << row.str().substr(0, row.str().find_last_not_of(' ') + 1) << '\n';
    };
    printRow(
        "",
        [&](size_t guide) { return m_plan.guides[guide]; },
        [](size_t) { return "change"; });
    for (size_t figure = 0; figure < m_runs.front().figures.size(); ++figure)
    {
        printRow(
            m_runs.front().figures[figure].label,
            [&](size_t guide) { return Describe(Gather(guide, figure)); },
            [&](size_t guide) { return DescribeChange(Gather(0, figure), Gather(guide, figure)); });
    }
    if (m_plan.seeds > 1)
    {
        os << "Means of seeds " << m_runs.front().seed << " to " << m_runs.back().seed
           << ", with 95% confidence intervals.\n";
    }
}

void
GuideEvaluation::WriteCsv(OutputFile& file) const
{
    file << "guide,seed,";
    for (const RunFigure& figure : m_runs.front().figures)
    {
        file << figure.name << ',';
    }
    file << "cpu_s\n";
    for (const Run& run : m_runs)
    {
        file << run.guide << ',' << run.seed << ',';
        for (const RunFigure& figure : run.figures)
        {
            if (!std::isnan(figure.value))
            {
                file << figure.value;
            }
            file << ',';
        }
        file << run.cpuSeconds << '\n';
    }
    file.Close();
}

} // namespace ns3::rdma
