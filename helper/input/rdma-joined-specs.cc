// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-joined-specs.h"

#include "rdma-suggest.h"

#include <filesystem>

namespace ns3::rdma
{

namespace
{

/// @return whether @p piece, which follows a +, starts a SPEC and does not carry on @p before
bool
StartsSpec(const std::string& piece, const std::string& before, const SpecCatalogue& kinds)
{
    const std::string kind = Spec(piece).GetKind();
    if (kind.find_first_of("./,=") != std::string::npos)
    {
        return false;
    }
    std::error_code ignored;
    return (piece.find(':') != std::string::npos || FindNearestName(kind, kinds.GetNames())) &&
           !std::filesystem::exists(Spec(before + "+" + piece).GetArgument(), ignored);
}

} // namespace

std::vector<std::string>
SplitJoinedSpecs(const std::string& spec, const SpecCatalogue& kinds)
{
    size_t plus = spec.find('+');
    std::vector<std::string> parts{spec.substr(0, plus)};
    while (plus != std::string::npos)
    {
        const size_t begin = plus + 1;
        plus = spec.find('+', begin);
        const std::string piece = spec.substr(begin, plus - begin);
        if (StartsSpec(piece, parts.back(), kinds))
        {
            parts.back().erase(parts.back().find_last_not_of(' ') + 1);
            parts.push_back(piece);
        }
        else
        {
            parts.back() += "+" + piece;
        }
    }
    return parts;
}

std::vector<std::string>
GetJoinedInputFiles(const std::string& spec, const SpecCatalogue& kinds)
{
    std::vector<std::string> files;
    for (const std::string& part : SplitJoinedSpecs(spec, kinds))
    {
        const std::vector<std::string> own = kinds.GetInputFiles(Spec(part));
        files.insert(files.end(), own.begin(), own.end());
    }
    return files;
}

} // namespace ns3::rdma
