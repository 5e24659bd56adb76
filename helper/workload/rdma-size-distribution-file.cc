// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-size-distribution-file.h"

#include "ns3/rdma-text-reader.h"
#include "ns3/rdma-user-text.h"

#include <cmath>

namespace ns3::rdma
{

namespace
{

constexpr size_t MOST_POINTS = 1000000;
/// No more is let pass at the end, since the last 0.1% of a heavy tail can hold most of the bytes.
constexpr double ROUNDING = 1e-6;

double
ParseCumulative(std::string_view text)
{
    return ParseNumber(text.substr(0, text.find_last_not_of("% ") + 1), 0, 100 * (1 + ROUNDING));
}

/// @return the bytes in a bare size, which a header row such as `size_KB cdf` may set
uint64_t
ReadSizeUnit(const TextReader& reader)
{
    if (reader.GetHeading().size() != reader.GetNFields())
    {
        return 1;
    }
    const std::string& title = reader.GetHeading().front();
    if (LooksLikeNumber(reader.GetHeading().back()) &&
        reader.Get(reader.GetNFields() - 1, "probability", ParseCumulative) > 0)
    {
        reader.Refuse("the line before starts with " + QuoteInput(title) +
                      ", which is not a size; if it is a title, start it with #");
    }
    for (const char* word : {"cdf", "cumulative", "probability", "percent"})
    {
        if (ColumnName(title).name == word &&
            ColumnName(reader.GetHeading().back()).name.rfind("size", 0) == 0)
        {
            reader.Refuse(
                "the sizes must be in the first column, and the probabilities in the last");
        }
    }
    const std::string unit = IsUnitName(title) ? title : ColumnName(title).unit;
    return reader.WithPlace([&] { return ParseBytes("1" + unit); }, "the header row's unit:");
}

SizeDistribution::Point
ReadPoint(const TextReader& reader, size_t columns, uint64_t sizeUnit)
{
    reader.ExpectFields(columns, columns, columns == 2 ? "bytes cumulative" : "bytes 1 cumulative");
    if (columns == 3 && reader.GetInteger(1, "the middle of three columns") != 1)
    {
        reader.Refuse("the middle of three columns must be 1");
    }
    return {reader.GetBytes(0, "size", sizeUnit),
            reader.Get(columns - 1, "probability", ParseCumulative)};
}

} // namespace

SizeDistribution
ReadSizeDistributionFile(const std::string& path)
{
    TextReader reader(path);
    if (!reader.FindRow())
    {
        reader.Refuse("there is no size distribution here: expected rows of 'bytes cumulative'");
    }
    const size_t columns = reader.GetNFields() == 3 ? 3 : 2;
    const uint64_t sizeUnit = ReadSizeUnit(reader);
    std::vector<SizeDistribution::Point> points{ReadPoint(reader, columns, sizeUnit)};
    reader.LimitRows(MOST_POINTS, "points");
    while (reader.NextRow())
    {
        const auto point = ReadPoint(reader, columns, sizeUnit);
        reader.WithPlace([&] { SizeDistribution::CheckOrder(points.back(), point); });
        points.push_back(point);
    }
    const double last = points.back().cumulative;
    if (std::abs(last - 1) > ROUNDING && std::abs(last / 100 - 1) > ROUNDING)
    {
        reader.Refuse("the last probability must be 1, or 100 for percent, not " +
                      FormatNumber(last));
    }
    return reader.WithPlace([&] { return SizeDistribution(std::move(points)); });
}

} // namespace ns3::rdma
