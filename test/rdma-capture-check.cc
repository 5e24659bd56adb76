// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-capture-check.h"

#include "rdma-test-support.h"

#include <set>
#include <sstream>

namespace ns3::rdma
{

namespace
{

std::vector<DissectedFrame>
Dissect(const std::string& path, const std::set<std::string>& fields, const std::string& options)
{
    const TemporaryFolder folder;
    // An empty folder of preferences keeps the user's own out.
    std::string command = "WIRESHARK_CONFIG_DIR=. tshark -n -T fields -r '" + path + "' " + options;
    for (const std::string& field : fields)
    {
        command += " -e " + field;
    }
    const CommandResult tshark = folder.Run(command);
    EXPECT_EQ(tshark.status, 0) << tshark.err;

    std::vector<DissectedFrame> frames;
    std::istringstream lines(tshark.out);
    for (std::string line; std::getline(lines, line);)
    {
        std::istringstream values(line);
        DissectedFrame& frame = frames.emplace_back();
        for (const std::string& field : fields)
        {
            std::getline(values, frame[field], '\t');
        }
    }
    return frames;
}

/// Wireshark 4.0 reads 16 bytes of the end of every SEND to see whether it is RPC, even if there
/// are fewer.
bool
IsTooShortForRpcHeuristic(const DissectedFrame& frame)
{
    const std::string& opcode = frame.at("infiniband.bth.opcode");
    const int udpBthAndIcrc = 8 + 12 + 4;
    return (opcode == "2" || opcode == "4") &&
           std::stoi(frame.at("udp.length")) < udpBthAndIcrc + 16;
}

std::vector<DissectedFrame>
DissectByDefault(const std::string& path, const std::set<std::string>& fields)
{
    std::vector<DissectedFrame> frames = Dissect(path, fields, "");
    std::vector<DissectedFrame> withoutRpc;
    for (size_t i = 0; i < frames.size(); ++i)
    {
        if (IsTooShortForRpcHeuristic(frames[i]))
        {
            if (withoutRpc.empty())
            {
                withoutRpc = Dissect(path, fields, "--disable-heuristic rpcrdma_infiniband");
            }
            frames[i] = withoutRpc.at(i);
        }
    }
    return frames;
}

} // namespace

std::vector<DissectedFrame>
CheckCapture(const std::string& path, std::vector<std::string> fields)
{
    const std::string errorSeverity = "8388608";
    fields.insert(fields.end(),
                  {"frame.number",
                   "udp.length",
                   "_ws.malformed",
                   "_ws.expert.severity",
                   "_ws.expert.message",
                   "infiniband.bth.opcode"});
    std::vector<DissectedFrame> frames = DissectByDefault(path, {fields.begin(), fields.end()});
    EXPECT_FALSE(frames.empty()) << path << " holds no frame";

    size_t roceFrames = 0;
    std::string faults;
    for (const DissectedFrame& frame : frames)
    {
        roceFrames += !frame.at("infiniband.bth.opcode").empty();
        if (!frame.at("_ws.malformed").empty() ||
            frame.at("_ws.expert.severity").find(errorSeverity) != std::string::npos)
        {
            faults += "frame " + frame.at("frame.number") + ": " + frame.at("_ws.malformed") + " " +
                      frame.at("_ws.expert.message") + "\n";
        }
    }
    EXPECT_TRUE(faults.empty()) << "tshark finds fault with " << path << "\n" << faults;

    const CommandResult scapy = TemporaryFolder().RunOracle("check_icrc.py", "'" + path + "'");
    EXPECT_EQ(scapy.out, std::to_string(roceFrames) + "\n") << scapy.err;
    return frames;
}

} // namespace ns3::rdma
