// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-report.h"

#include "rdma-wormhole-validation.h"

#include "ns3/rdma-growing-table.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-line-chart.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-output-folder.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-readable-text.h"
#include "ns3/rng-seed-manager.h"

#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::rdma
{

namespace
{

/// A sweep ends with this multiple of the saturation rate, to show that it is one.
constexpr double PAST_SATURATION = 1.1;

OutputFolder
PrepareFolder(const WormholeOptions& options)
{
    return OutputFolder(options.out, {}, {}, {"curve.csv", "curve.png", "validation.csv"});
}

std::string
ToCell(double value)
{
    return std::isfinite(value) ? FormatNumber(value) : "";
}

std::string
ToPercent(double error)
{
    return std::isnan(error) ? "" : std::isinf(error) ? "inf" : ToReadableNumber(100 * error, 1);
}

void
WriteSummary(const WormholeOptions& options,
             const WormholeSaturation& saturation,
             uint64_t cycles,
             const std::string& path)
{
    nlohmann::ordered_json config = options.settings;
    config.erase("out");
    const nlohmann::ordered_json summary{
        {"saturation_rate", saturation.simulated},
        {"saturation_rate_model", saturation.model},
        {"saturation_rate_model_classical", saturation.classical},
        {"mean_distance", options.scenario.GetMeanDistance()},
        {"zero_load_latency", options.scenario.GetZeroLoadLatency()},
        {"simulated_cycles", cycles},
        {"config", config}};
    OutputFile file(path);
    file << summary.dump(2) << '\n';
    file.Close();
}

void
DrawCurve(const WormholeOptions& options,
          const WormholeSaturation& saturation,
          const OutputFolder& folder)
{
    const auto& text = options.settings;
    const std::string share = ToReadableNumber(100 * options.scenario.pattern.GetShare(), 0);
    std::vector<std::string> chart{
        "--x=rate",
        "--points=simulated,ci95:Simulation, with 95% intervals",
        "--line=model:Channel model",
        "--line=model_classical:Classical model",
        "--xlabel=Offered load (messages per node and cycle)",
        "--ylabel=Mean latency (cycles)",
        "--title=" + text.at("k") + "-ary " + text.at("n") + "-cube (" + text.at("wiring") + "), " +
            text.at("routing") + ", " + text.at("vcs") + " VCs, " + text.at("flits") + " flits, " +
            (text.at("pattern") == "uniform" ? "" : share + "% ") + text.at("pattern")};
    if (!std::isnan(saturation.GetBest()))
    {
        chart.push_back("--mark=" + FormatNumber(saturation.GetBest()) + ":Saturation");
    }
    DrawLineChart(folder.GetPath("curve.csv"), folder.GetPath("curve.png"), chart);
}

void
ReportCurve(const WormholeOptions& options)
{
    WormholeCurve curve(options.scenario, options.methods, options.messages);
    for (const std::string& note : curve.GetNotes())
    {
        std::cerr << "note: " << note << '\n';
    }
    const OutputFolder folder = PrepareFolder(options);
    GrowingTable table(std::cout,
                       options.out.empty() ? "" : folder.GetPath("curve.csv"),
                       {"rate", "simulated", "ci95", "model", "model_classical", "saturated"});
    uint64_t cycles = 0;
    const auto addPoint = [&](double rate) {
        Interruption::Check();
        const WormholePoint point = curve.GetPoint(rate);
        cycles += point.cycles;
        table.Add({ToCell(rate),
                   ToCell(point.simulated),
                   ToCell(point.ci95),
                   ToCell(point.model),
                   ToCell(point.classical),
                   point.saturated ? "1" : "0"});
    };

    WormholeSaturation saturation;
    if (options.rate)
    {
        addPoint(*options.rate);
    }
    else
    {
        saturation = curve.FindSaturation();
        for (uint32_t load = 1; load <= options.loads; ++load)
        {
            addPoint(RoundWormholeRate(saturation.GetBest() * load / options.loads));
        }
        if (const double past = saturation.GetBest() * PAST_SATURATION; past <= 1)
        {
            addPoint(RoundWormholeRate(past));
        }
    }
    for (const auto& [rate, method] : {std::pair{saturation.simulated, "simulation"},
                                       {saturation.model, "channel model"},
                                       {saturation.classical, "classical model"}})
    {
        if (!std::isnan(rate))
        {
            std::cout << "saturation rate by the " << method << ": " << FormatNumber(rate) << '\n';
        }
    }
    table.Close();
    if (!options.out.empty())
    {
        WriteSummary(options, saturation, cycles, folder.GetPath("summary.json"));
        if (!options.rate)
        {
            DrawCurve(options, saturation, folder);
        }
    }
}

void
ReportValidation(const WormholeOptions& options, const std::vector<WormholeScenario>& scenarios)
{
    for (const WormholeScenario& scenario : scenarios)
    {
        GetWormholeRunLength(scenario, options.messages);
    }
    const OutputFolder folder = PrepareFolder(options);
    GrowingTable table(std::cout,
                       options.out.empty() ? "" : folder.GetPath("validation.csv"),
                       {"k",
                        "n",
                        "flits",
                        "vcs",
                        "share",
                        "saturation_rate",
                        "model_saturation_pct",
                        "model_latency_pct",
                        "classical_saturation_pct",
                        "classical_latency_pct"});
    for (const WormholeScenario& scenario : scenarios)
    {
        const WormholeErrors errors = ValidateWormholeModels(scenario, options.messages);
        table.Add({ToCell(scenario.cube.GetRadices()[0]),
                   ToCell(scenario.cube.GetNDimensions()),
                   ToCell(scenario.flits),
                   ToCell(scenario.config.lanes),
                   ToCell(scenario.pattern.GetShare()),
                   ToCell(errors.saturationRate),
                   ToPercent(errors.modelSaturation),
                   ToPercent(errors.modelLatency),
                   ToPercent(errors.classicalSaturation),
                   ToPercent(errors.classicalLatency)});
    }
    table.Close();
}

} // namespace

void
ReportWormhole(const WormholeOptions& options)
{
    const Interruption interruption;
    RngSeedManager::SetRun(options.seed);
    switch (options.job)
    {
    case WormholeOptions::Job::CURVE:
        return ReportCurve(options);
    case WormholeOptions::Job::VALIDATE:
        return ReportValidation(options, {options.scenario});
    case WormholeOptions::Job::VALIDATE_GRID:
        return ReportValidation(options, GetWormholeValidationGrid());
    }
}

} // namespace ns3::rdma
