// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-scenario.h"

#include "rdma-scenario-feature.h"
#include "rdma-settings-list.h"

#include "ns3/rdma-dependency-check.h"
#include "ns3/rdma-error.h"
#include "ns3/rdma-hpcc-settings.h"
#include "ns3/rdma-interruption.h"
#include "ns3/rdma-merged-flows.h"
#include "ns3/rdma-program.h"
#include "ns3/rdma-progress-line.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-time.h"
#include "ns3/rdma-topology-spec.h"
#include "ns3/rdma-user-text.h"
#include "ns3/rdma-version.h"
#include "ns3/rdma-workload-spec.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/simulator.h"

namespace ns3::rdma
{

namespace
{

bool g_scenarioLives = false;

void
SetIfEmpty(std::string& option, const std::string& value)
{
    if (option.empty())
    {
        option = value;
    }
}

constexpr const char* ALGORITHM_ATTRIBUTE = "ns3::rdma::Nic::CongestionControl";

/// @return whether @p options name an algorithm, in any of its spellings, that is not @p own
bool
NameAnotherAlgorithm(const ScenarioOptions& options, const std::string& own)
{
    std::string cc = options.cc;
    for (const auto& [name, value] : options.attributes)
    {
        cc = name == ALGORITHM_ATTRIBUTE ? value : cc;
    }
    return !cc.empty() && FoldCase(cc) != own && FoldCase(cc) != "ns3::rdma::" + own;
}

uint64_t
Count(const FlowFigures& figures, FlowStatus status)
{
    return figures.byStatus[static_cast<size_t>(status)];
}

/// @return how many of @p jobs can never finish
uint64_t
CountDoomed(const std::vector<JobResult>& jobs)
{
    return std::count_if(jobs.begin(), jobs.end(), [](const JobResult& job) {
        const FlowStatus last = job.repetitions.back().status;
        return last != FlowStatus::COMPLETED && last != FlowStatus::STOPPED &&
               last != FlowStatus::NOT_STARTED;
    });
}

/// @return when the last repetition ended, which a slow target puts after the last ACK
Picoseconds
GetLastEnd(const std::vector<JobResult>& jobs)
{
    Picoseconds end = 0;
    for (const JobResult& job : jobs)
    {
        if (!job.repetitions.empty())
        {
            end =
                std::max(end, job.repetitions.back().start + job.repetitions.back().completionTime);
        }
    }
    return end;
}

} // namespace

Scenario::SimulatorScope::SimulatorScope()
    : run(RngSeedManager::GetRun())
{
    if (g_scenarioLives)
    {
        throw InputError("another Scenario still owns ns-3's simulator; destroy it first");
    }
    if (!Simulator::Now().IsZero())
    {
        throw InputError("a Scenario starts at time zero; call Simulator::Destroy first");
    }
    g_scenarioLives = true;
}

Scenario::SimulatorScope::~SimulatorScope()
{
    Simulator::Destroy();
    RngSeedManager::SetRun(run);
    g_scenarioLives = false;
}

Scenario::Scenario(ScenarioOptions options, std::function<void(const std::string&)> warn)
    : m_options(std::move(options)),
      m_warn(std::move(warn))
{
    if (!m_options.hpccConfig.empty())
    {
        AdoptHpccConfig();
    }
    if (m_options.topology.empty())
    {
        m_options.topology = "star:hosts=17";
        SetIfEmpty(m_options.workload, "incast:senders=16,size=5MB");
    }
    if (m_options.workload.empty() && m_options.needsWorkload)
    {
        throw InputError(
            "there is no traffic: add a workload, such as --workload=permutation:size=1MB");
    }
    SetIfEmpty(m_options.routing, "auto");
    SetIfEmpty(m_options.interval, m_options.series.empty() ? "" : "10us");
    SetIfEmpty(m_options.seed, std::to_string(RngSeedManager::GetRun()));
    RngSeedManager::SetRun(
        WithOption("seed", [&] { return ParseInteger(m_options.seed, 0, MAX_RANDOM_RUN); }));
    if (!m_options.stop.empty())
    {
        m_stop = WithOption("stop",
                            [&] { return ParseTime(m_options.stop, 0, PastLatest::MEANS_NEVER); });
    }
    if (m_stop != NEVER)
    {
        Simulator::Stop(ToTime(m_stop));
    }
    // A large fabric takes seconds to build, which the refusal of a workload should not wait for.
    Topology topology = MakeTopology(m_options.topology);
    auto flows = m_options.workload.empty() ? std::make_unique<MergedFlows>()
                                            : MakeWorkload(m_options.workload, topology);
    BuildFabric(std::move(topology));
    ScheduleFailures();
    m_flows.emplace(m_fabric, std::move(flows));
    m_flows->AddStartListener(
        [this](uint64_t, const Flow& flow) { m_firstStart = std::min(m_firstStart, flow.start); });
    m_flows->AddResultListener([this](const FlowResult& result) {
        m_statistics.Add(result);
        m_lastEnd = std::max(m_lastEnd, result.flow.start + result.completionTime);
    });

    if (!m_options.workload.empty())
    {
        m_inputs = GetWorkloadInputFiles(m_options.workload);
    }
    for (const std::string& path : GetTopologyInputFiles(m_options.topology))
    {
        AddInput(path);
    }
    AddInput(m_options.hpccConfig);
    for (const auto& [name, value] : m_options.features)
    {
        if (!value.empty())
        {
            ScenarioFeatures().at(name).install(value, *this);
        }
    }
    m_fabric->ApplyChanges();
    m_outputs.emplace(m_options, m_hpcc, m_inputs, m_fabric, *m_flows);
}

void
Scenario::AdoptHpccConfig()
{
    const HpccConfig& config = m_hpcc.emplace(ReadHpccConfig(m_options.hpccConfig));
    const auto adoptFile = [&](std::string& option,
                               const std::string& path,
                               const std::string& key,
                               const std::string& name) {
        if (option.empty() && path.empty())
        {
            throw InputError(config.path + ": there is no " + key + "; add one, or give --" + name);
        }
        SetIfEmpty(option, "file:" + path);
    };
    adoptFile(m_options.topology, config.topologyFile, "TOPOLOGY_FILE", "topology");
    adoptFile(m_options.workload, config.flowFile, "FLOW_FILE", "workload");
    SetIfEmpty(m_options.routing, config.routing == "ecmp" ? "auto" : config.routing);
    SetIfEmpty(m_options.seed, config.Has("RANDOM_SEED") ? std::to_string(config.randomSeed) : "");
    m_stop = config.stopTime;
    for (const auto& [name, value] :
         GetHpccAttributes(config, !NameAnotherAlgorithm(m_options, config.cc)))
    {
        m_defaults.Set(name, value);
    }
    if (!config.warning.empty())
    {
        Warn(config.warning);
    }
}

void
Scenario::BuildFabric(Topology topology)
{
    FabricHelper helper;
    for (const auto& [name, value] : m_options.attributes)
    {
        m_defaults.Set(name, value);
        if (name == ALGORITHM_ATTRIBUTE)
        {
            if (!m_options.cc.empty())
            {
                throw InputError("give --cc or --" + name + ", not both");
            }
            m_options.cc = value;
        }
    }
    SetIfEmpty(m_options.cc, m_hpcc ? m_hpcc->cc : "dcqcn");
    helper.SetCongestionControl(m_options.cc);
    helper.SetRouting(m_options.routing);
    if (m_options.eager)
    {
        m_defaults.Set("ns3::rdma::Fabric::Eager", "true");
    }
    if (!m_options.threads.empty())
    {
        m_defaults.Set("ns3::rdma::Fabric::Threads", m_options.threads);
    }

    for (uint32_t index = 0; m_hpcc && index < topology.GetLinks().size(); ++index)
    {
        const Link& link = topology.GetLinks()[index];
        topology.SetLinkProperties(
            index,
            {link.rate, link.delay, link.loss > 0 ? link.loss : m_hpcc->errorRatePerLink});
    }
    m_fabric = helper.Install(std::move(topology));
    if (m_hpcc)
    {
        ApplyHpccEcn(*m_hpcc, *m_fabric);
    }
    std::set<uint32_t> ranks;
    for (const auto& station : m_fabric->GetStations())
    {
        ranks.insert(station->GetRank());
    }
    if (ranks.size() < Ranks::GetCount())
    {
        Warn("only " + std::to_string(ranks.size()) + " of the " +
             std::to_string(Ranks::GetCount()) +
             " ranks have nodes: the fabric is too small, or too many of its links are under 200 "
             "ns");
    }
    if (const auto cycle = FindDependencyCycle(m_fabric->GetTopology(), m_fabric->GetRouting()))
    {
        Warn("this routing can deadlock under PFC, by the cycle " + cycle->Describe());
    }
    m_fabric->TraceConnectWithoutContext(
        "Deadlock",
        MakeLambdaCallback<void, const std::string&>([this](const std::string& cycle) {
            Warn("PFC deadlock at " + FormatTime(ToPicoseconds(Simulator::Now())) + ": " + cycle);
        }));
}

void
Scenario::ScheduleFailures()
{
    const Topology& topology = m_fabric->GetTopology();
    if (!m_options.fail.empty())
    {
        m_outages = ReadOutages(m_options.fail, topology);
    }
    if (m_hpcc && m_hpcc->linkDown)
    {
        const HpccConfig::LinkDown& down = *m_hpcc->linkDown;
        AtPlace(m_hpcc->GetPlace("LINK_DOWN") + ": LINK_DOWN", [&] {
            m_outages.push_back({FindLinks(topology, down.a, down.b), {}, down.time});
        });
        m_options.fail += (m_options.fail.empty() ? "link:a=" : "+link:a=") +
                          std::to_string(down.a) + ",b=" + std::to_string(down.b) +
                          ",at=" + std::to_string(down.time) + "ps";
    }
    ScheduleOutages(m_fabric, m_outages);
}

void
Scenario::Warn(const std::string& message)
{
    m_diagnostics.push_back(message);
    if (m_warn)
    {
        m_warn(message);
    }
}

double
Scenario::GetFractionDone()
{
    const double byBytes = m_fabric->GetCounters().acknowledgedBytes / m_flows->GetTotalBytes();
    const double elapsed = m_fabric->GetTimekeeper().GetNow() - m_firstStart;
    return std::min(1.0, std::max(byBytes, elapsed > 0 ? elapsed / (m_stop - m_firstStart) : 0));
}

RunSummary
Scenario::Run()
{
    RunSummary summary;
    Timekeeper& timekeeper = m_fabric->GetTimekeeper();
    const Interruption interruption;
    ProgressLine progress;
    bool running = true;
    // Each post of a work request calls the listener, which is too often to read the clock.
    constexpr uint64_t CALLS_PER_LOOK = 32;
    uint64_t calls = 0;
    timekeeper.AddListener([&](Picoseconds) {
        if (running && Interruption::HasCome())
        {
            timekeeper.Interrupt();
        }
        if (running && ++calls % CALLS_PER_LOOK == 0 && Ranks::Share(0, progress.IsDue()))
        {
            if (const double done = GetFractionDone(); Ranks::IsFirst())
            {
                progress.Update(done, timekeeper.GetNow());
            }
        }
    });
    Simulator::Run();
    running = false;
    progress.Clear();

    m_flows->CatchUp();
    const Picoseconds now = timekeeper.GetNow();
    summary.partial = Ranks::Any(Interruption::HasCome());
    const Picoseconds end = m_outputs->CloseSeries().value_or(now);
    summary.simulatedTime = m_flows->HasWork() || !m_options.needsWorkload
                                ? end
                                : std::max(m_lastEnd, GetLastEnd(m_flows->GetJobResults()));
    m_flows->Finish(m_outages.empty() ? std::vector<bool>()
                                      : FindLastingLinks(m_fabric->GetTopology(), m_outages, now));
    summary.flows = m_statistics.Summarize();
    ExplainUnfinished(summary.flows, summary.partial);
    summary.jobs = m_flows->GetJobResults();
    if (const uint64_t doomed = CountDoomed(summary.jobs))
    {
        Warn(std::to_string(doomed) + " of " + std::to_string(summary.jobs.size()) +
             " jobs can never finish; transfers that wait for a failed one count as stalled");
    }
    summary.counters = m_fabric->GetCounters();
    summary.config = ListSettings();
    for (const auto& finisher : m_finishers)
    {
        finisher(summary);
    }
    // An error model is a pointer, and those are not listed.
    for (const auto& [name, value] : m_options.attributes)
    {
        if (name.rfind("ns3::rdma::", 0) == 0 && !summary.config.count(name) &&
            name.find("ErrorModel") == std::string::npos)
        {
            Warn("--" + name + " had no effect: this scenario has nothing of that class");
        }
    }
    summary.diagnostics = m_diagnostics;
    const auto peaks = Ranks::Gather(std::vector{GetPeakMemory()});
    summary.peakMemory = *std::max_element(peaks.begin(), peaks.end());
    summary.ranks = Ranks::GetCount();
    summary.threadedSeconds = timekeeper.GetShards().GetThreadedSeconds();
    summary.wallSeconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - m_began).count();
    m_outputs->Close(summary);
    timekeeper.RemoveListeners();
    return summary;
}

void
Scenario::ExplainUnfinished(const FlowFigures& figures, bool interrupted)
{
    const std::string ending = interrupted ? "the interruption" : "the stop time";
    for (const auto& [status, why] : std::map<FlowStatus, std::string>{
             {FlowStatus::STOPPED, "cut off by " + ending + ", and left out of the statistics"},
             {FlowStatus::NOT_STARTED, "due to start after " + ending},
             {FlowStatus::RETRIES_EXCEEDED, "can never finish: the retries were used up"},
             {FlowStatus::DEADLOCK, "can never finish: the fabric has a PFC deadlock"},
             {FlowStatus::UNREACHABLE,
              "can never finish: failures have partitioned the fabric, and left no route"},
             {FlowStatus::STALLED, "can never finish: nothing more can move"}})
    {
        if (const uint64_t count = Count(figures, status))
        {
            Warn(std::to_string(count) + " of " + std::to_string(figures.all.flows) + " flows " +
                 why);
        }
    }
}

int
Scenario::GetExitStatus(const RunSummary& summary)
{
    const FlowFigures& flows = summary.flows;
    const uint64_t possible = flows.all.completed + Count(flows, FlowStatus::STOPPED) +
                              Count(flows, FlowStatus::NOT_STARTED);
    const bool doomed =
        possible < flows.all.flows || CountDoomed(summary.jobs) > 0 || summary.stuck;
    return summary.partial ? RunInterrupted::STATUS : doomed ? 3 : 0;
}

std::map<std::string, std::string>
Scenario::ListSettings() const
{
    std::map<std::string, std::string> settings{
        {"topology", m_options.topology},
        {"workload", m_options.workload},
        {"cc", m_options.cc},
        {"routing", m_options.routing},
        {"fail", m_options.fail},
        {"stop", m_stop == NEVER ? "" : std::to_string(m_stop) + "ps"},
        {"seed", m_options.seed},
        {"RngSeed", std::to_string(RngSeedManager::GetSeed())},
        {"series", m_options.series},
        {"interval", m_options.interval},
        {"hpccConfig", m_options.hpccConfig}};
    if (m_hpcc)
    {
        settings.emplace("ERROR_RATE_PER_LINK", FormatNumber(m_hpcc->errorRatePerLink));
    }
    settings.insert(m_options.features.begin(), m_options.features.end());
    ListFabricSettings(*m_fabric, settings);
    return settings;
}

} // namespace ns3::rdma
