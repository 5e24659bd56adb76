// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-program.h"

#include "rdma-mpi-session.h"

#include "ns3/rdma-interruption.h"
#include "ns3/rdma-output-file.h"
#include "ns3/rdma-quantity.h"
#include "ns3/rdma-ranks.h"
#include "ns3/rdma-strict-command-line.h"
#include "ns3/rng-seed-manager.h"

#include <csignal>
#include <filesystem>
#include <iostream>

namespace ns3::rdma
{

int
RunRefusingBadInput(const std::string& program,
                    const std::function<void()>& body,
                    bool distributable)
{
    // Past a limit on the size of files, writes then fail as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
    const auto fail = [&](const char* cause, int status) {
        if (MpiSession::Fail())
        {
            std::cerr << program << ": " << cause << '\n';
        }
        return status;
    };
    try
    {
        MpiSession::Start();
        if (!distributable)
        {
            Ranks::Refuse("this program");
        }
        body();
        FlushStandardOutput();
        return 0;
    }
    catch (const RunInterrupted& error)
    {
        return fail(error.what(), RunInterrupted::STATUS);
    }
    catch (const InputError& error)
    {
        return fail(error.what(), 2);
    }
    catch (const std::bad_alloc&)
    {
        return fail("there is not enough memory; give it more, or make the input smaller", 2);
    }
}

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
    constexpr uint32_t MAX_SEED = 4294944442; // ns-3's generator aborts on a higher one.
    const auto run = [&] {
        std::string number = std::to_string(RngSeedManager::GetRun());
        std::string seed = std::to_string(RngSeedManager::GetSeed());
        AttributeSettings attributes;
        StrictCommandLine line(file, usage);
        line.AddText("RngRun", "which random run this is", number);
        line.AddText("RngSeed", "the seed of all random streams", seed);
        line.AddAttributes(attributes);
        line.Parse(argc, argv);

        RngSeedManager::SetRun(
            WithOption("RngRun", [&] { return ParseInteger(number, 0, MAX_RANDOM_RUN); }));
        RngSeedManager::SetSeed(
            WithOption("RngSeed", [&] { return ParseInteger(seed, 1, MAX_SEED); }));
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
