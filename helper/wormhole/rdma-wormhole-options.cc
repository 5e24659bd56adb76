// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-wormhole-options.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-user-text.h"

#include <algorithm>

namespace ns3::rdma
{

namespace
{

struct Option
{
    const char* name;
    const char* fallback;
    const char* help;
};

constexpr Option SCENARIO_OPTIONS[] = {
    {"k", "8", "the radix"},
    {"n", "2", "the number of dimensions"},
    {"wiring", "one-way", "one-way or two-way for a torus, or mesh"},
    {"routing", "adaptive", "adaptive (Duato's) or dor (dimension order)"},
    {"escape", "return", "whether a message may return from the escape channels, or must stay"},
    {"vcs", "3", "virtual channels of each physical channel"},
    {"flits", "32", "the length of a message"},
    {"transposeShare", "", "short for --pattern=transpose --share=S"},
    {"pattern",
     "uniform",
     "uniform, transpose, bit-reverse, bit-complement, shuffle, tornado, neighbour or hotspot"},
    {"share", "1", "the share of messages that follow the pattern; the rest are uniform"},
    {"buffer", "0", "flits that a virtual channel holds; 0 for hopDelay + creditDelay"},
    {"hopDelay", "1", "cycles that every flit takes through a router and its wire"},
    {"routingDelay", "0", "further cycles that a head flit takes in a router"},
    {"creditDelay", "1", "cycles until a freed place in a buffer may be filled"},
    {"ejection", "immediate", "immediate, or channel for one flit a cycle"},
};

constexpr Option CURVE_OPTIONS[] = {
    {"rate", "", "run this load alone, in messages per node and cycle"},
    {"loads", "12", "how many loads to sweep up to saturation"},
    {"only", "", "run only a part: simulation, models or classical"},
};

constexpr Option RUN_OPTIONS[] = {
    {"validate", "", "give the models' errors, for this scenario or the manual's 48: this or grid"},
    {"messages", "0", "messages to measure at each load; 0 for 200 a node and at least 50000"},
    {"seed", "1", "the number of the random run"},
    {"out", "", "a folder for curve.csv, curve.png and summary.json, or validation.csv"},
};

/// The options' text, and its meaning.
class Arguments
{
  public:
    Arguments(const std::string& file, int argc, char* argv[])
    {
        StrictCommandLine line(file,
                               "Latency against load in a wormhole k-ary n-cube, simulated flit by "
                               "flit and predicted by two analytical models.");
        const auto add = [&](const auto& options) {
            for (const Option& option : options)
            {
                line.AddText(option.name, option.help, m_texts[option.name] = option.fallback);
            }
        };
        add(SCENARIO_OPTIONS);
        add(CURVE_OPTIONS);
        add(RUN_OPTIONS);
        line.Parse(argc, argv);
        m_given.assign(argv + 1, argv + argc);
    }

    std::map<std::string, std::string>& GetTexts()
    {
        return m_texts;
    }

    bool IsGiven(const std::string& name) const
    {
        return std::any_of(m_given.begin(), m_given.end(), [&](const std::string& argument) {
            return argument.rfind("--" + name + "=", 0) == 0;
        });
    }

    /// Refuse @p name if it is given, since @p other would leave it without effect.
    void Exclude(const std::string& name, const std::string& other) const
    {
        if (IsGiven(name))
        {
            throw InputError("--" + name + " has no effect with " + other + "; leave one out");
        }
    }

    uint64_t GetInteger(const std::string& name, uint64_t min, uint64_t max) const
    {
        return WithOption(name, [&] { return ParseInteger(m_texts.at(name), min, max); });
    }

    double GetShare(const std::string& name) const
    {
        return WithOption(name, [&] { return ParseNumber(m_texts.at(name), 0, 1); });
    }

    template <typename T>
    T Select(const std::string& name, const std::map<std::string, T>& choices) const
    {
        const std::string& text = m_texts.at(name);
        if (const auto found = choices.find(text); found != choices.end())
        {
            return found->second;
        }
        std::vector<std::string> names;
        for (const auto& choice : choices)
        {
            if (!choice.first.empty())
            {
                names.push_back(choice.first);
            }
        }
        throw InputError("--" + name + ": unknown value " + QuoteInput(text) +
                         SuggestName(text, names));
    }

  private:
    std::map<std::string, std::string> m_texts;
    std::vector<std::string> m_given;
};

TrafficPattern
ReadPattern(Arguments& arguments, const Cube& cube)
{
    auto& texts = arguments.GetTexts();
    if (arguments.IsGiven("transposeShare"))
    {
        arguments.Exclude("pattern", "--transposeShare");
        arguments.Exclude("share", "--transposeShare");
        texts["pattern"] = "transpose";
        texts["share"] = texts["transposeShare"];
        return {"transpose", cube.GetRadices(), arguments.GetShare("transposeShare")};
    }
    std::map<std::string, bool> isUniform;
    for (const std::string& name : TrafficPattern::GetNames())
    {
        isUniform[name] = name == "uniform";
    }
    if (arguments.Select("pattern", isUniform))
    {
        arguments.Exclude("share", "the uniform pattern");
    }
    return {texts["pattern"], cube.GetRadices(), arguments.GetShare("share")};
}

WormholeScenario
ReadScenario(Arguments& arguments)
{
    const auto radices = Cube::EqualRadices(arguments.GetInteger("k", 2, Cube::MAX_ROUTERS),
                                            arguments.GetInteger("n", 1, Cube::MAX_DIMENSIONS));
    const Cube cube(radices,
                    arguments.Select<Cube::Wiring>("wiring",
                                                   {{"one-way", Cube::Wiring::DIRECTED_TORUS},
                                                    {"two-way", Cube::Wiring::TORUS},
                                                    {"mesh", Cube::Wiring::MESH}}));
    WormholeConfig config;
    config.lanes = arguments.GetInteger("vcs", 0, WormholeConfig::MAX_LANES);
    config.adaptive = arguments.Select<bool>("routing", {{"adaptive", true}, {"dor", false}});
    config.stayOnEscape = arguments.Select<bool>("escape", {{"return", false}, {"stay", true}});
    config.bufferDepth = arguments.GetInteger("buffer", 0, WormholeConfig::MAX_FLITS);
    config.hopDelay = arguments.GetInteger("hopDelay", 1, WormholeConfig::MAX_DELAY);
    config.routingDelay = arguments.GetInteger("routingDelay", 0, WormholeConfig::MAX_DELAY);
    config.creditDelay = arguments.GetInteger("creditDelay", 1, WormholeConfig::MAX_DELAY);
    config.ejectionChannel =
        arguments.Select<bool>("ejection", {{"immediate", false}, {"channel", true}});
    const uint32_t flits = arguments.GetInteger("flits", 1, WormholeConfig::MAX_FLITS);
    WormholeScenario scenario{cube, ReadPattern(arguments, cube), flits, config};
    scenario.Check();
    return scenario;
}

WormholeOptions::Job
ReadJob(const Arguments& arguments)
{
    using Job = WormholeOptions::Job;
    const Job job = arguments.Select<Job>(
        "validate",
        {{"", Job::CURVE}, {"this", Job::VALIDATE}, {"grid", Job::VALIDATE_GRID}});
    if (job != Job::CURVE)
    {
        for (const Option& option : CURVE_OPTIONS)
        {
            arguments.Exclude(option.name, "--validate");
        }
    }
    if (job == Job::VALIDATE_GRID)
    {
        for (const Option& option : SCENARIO_OPTIONS)
        {
            arguments.Exclude(option.name, "--validate=grid");
        }
    }
    return job;
}

} // namespace

WormholeOptions
ParseWormholeOptions(const std::string& file, int argc, char* argv[])
{
    Arguments arguments(file, argc, argv);
    std::optional<double> rate;
    if (arguments.IsGiven("rate"))
    {
        arguments.Exclude("loads", "--rate");
        rate = arguments.GetShare("rate");
    }
    return {ReadScenario(arguments),
            ReadJob(arguments),
            arguments.Select<WormholeCurve::Methods>("only",
                                                     {{"", {true, true, true}},
                                                      {"simulation", {true, false, false}},
                                                      {"models", {false, true, true}},
                                                      {"classical", {false, false, true}}}),
            rate,
            static_cast<uint32_t>(arguments.GetInteger("loads", 1, 1000)),
            arguments.GetInteger("messages", 0, 1000000000000),
            arguments.GetInteger("seed", 0, std::numeric_limits<uint32_t>::max()),
            arguments.GetTexts().at("out"),
            arguments.GetTexts()};
}

} // namespace ns3::rdma
