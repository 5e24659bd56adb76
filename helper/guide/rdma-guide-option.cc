// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-guide-option.h"

#include "ns3/rdma-scenario-feature.h"
#include "ns3/rdma-scenario.h"

namespace ns3::rdma
{

namespace
{

void
InstallGuide(const std::string& value, Scenario& scenario)
{
    WithOption("guide", [&] {
        const Spec spec(value);
        const std::vector<std::string> names = GuideKinds().GetNames();
        if (spec.GetKind() == "rdi" && std::count(names.begin(), names.end(), "rdi") == 0)
        {
            throw InputError("rdi needs libtorch, which this program does not load; "
                             "run rdma-eval --only=rdi with the same options");
        }
        GuideKinds().Make(spec, scenario);
    });
}

const bool g_guideOption = [] {
    GuideKinds().Add("none", "no guidance (the default)", {}, [](const Spec&, Scenario&) {});
    GuideKinds().Add("fair",
                     "each receiver gives its N flows 1/N of its link",
                     {},
                     [](const Spec&, Scenario& scenario) { InstallGuidance(scenario); });
    ScenarioFeatures()["guide"] = {"receiver guidance over the congestion control (none)",
                                   InstallGuide,
                                   [] { return "Guides:\n" + GuideKinds().GetHelp(); }};
    return true;
}();

} // namespace

SpecRegistry<void, Scenario&>&
GuideKinds()
{
    static SpecRegistry<void, Scenario&> kinds("guide");
    return kinds;
}

Ptr<Guidance>
InstallGuidance(Scenario& scenario)
{
    const auto guidance = CreateObject<Guidance>();
    guidance->Install(scenario.GetFabric());
    scenario.AddFinisher([guidance = PeekPointer(guidance)](RunSummary& summary) {
        ListAttributes(*guidance, summary.config);
    });
    return guidance;
}

} // namespace ns3::rdma
