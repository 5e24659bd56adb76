// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program.h"

#include "ns3/rdma-quantity.h"
#include "ns3/rdma-ranks.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rng-seed-manager.h"

#include <filesystem>
#include <iostream>

namespace ns3::rdma
{

int
RunWithExitStatus(const std::string& program, const std::function<int()>& body, bool distributable)
{
    int status = 0;
    const auto run = [&] { status = body(); };
    const int refusal = RunRefusingBadInput(program, run, distributable);
    return refusal ? refusal : status;
}

std::function<void(const std::string&)>
MakeWarningPrinter(const std::string& program)
{
    return [program](const std::string& warning) {
        if (Ranks::IsFirst())
        {
            std::cerr << program << ": warning: " << warning << '\n';
        }
    };
}

int
RunScript(const std::string& file,
          const std::string& usage,
          int argc,
          char* argv[],
          const std::function<void()>& body)
{
    const auto run = [&] {
        std::string number = std::to_string(RngSeedManager::GetRun());
        AttributeSettings attributes;
        StrictCommandLine line(file, usage);
        line.AddText("RngRun", "which random run this is", number);
        line.AddAttributes(attributes);
        line.Parse(argc, argv);

        RngSeedManager::SetRun(
            WithOption("RngRun", [&] { return ParseInteger(number, 0, MAX_RANDOM_RUN); }));
        AttributeDefaults defaults;
        for (const auto& [name, value] : attributes)
        {
            defaults.Set(name, value);
        }
        body();
    };
    return RunRefusingBadInput(std::filesystem::path(file).stem(), run, true);
}

} // namespace ns3::rdma
