// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-quantity.h"
#include "ns3/rdma-user-text.h"

#include <locale>
#include <random>

namespace ns3::rdma
{

namespace
{

TEST(Quantity, TimesAreExact)
{
    EXPECT_EQ(ParseTime("2.000004455", SECOND), 2000004455000);
    EXPECT_EQ(ParseTime("999999.999999999999s"), LATEST - 1);
    EXPECT_EQ(ParseTime("0.000025ms"), 25000);
    EXPECT_EQ(ParseTime("3.33 US"), 3330000);
    EXPECT_EQ(ParseTime("1\u00b5s"), MICROSECOND);
    EXPECT_EQ(ParseTime("+.5e-3s"), 500 * MICROSECOND);
    EXPECT_EQ(ParseTime("0"), 0);
}

TEST(Quantity, TimesRoundToTheNearestPicosecond)
{
    EXPECT_EQ(ParseTime("0.0014ns"), 1);
    EXPECT_EQ(ParseTime("0.0015ns"), 2);
    EXPECT_EQ(ParseTime("2.00000445499999999999999999999s"), 2000004455000);
    EXPECT_EQ(ParseTime("1e-400s"), 0);
}

TEST(Quantity, EveryPicosecondSurvivesBeingWrittenInSeconds)
{
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i)
    {
        const Picoseconds time = random() % LATEST;
        const std::string fraction = std::to_string(SECOND + time % SECOND).substr(1);
        ASSERT_EQ(ParseTime(std::to_string(time / SECOND) + "." + fraction, SECOND), time);
    }
}

TEST(Quantity, BadTimesAreRefused)
{
    EXPECT_REFUSED(ParseTime("5"), "needs a unit");
    EXPECT_REFUSED(ParseTime("5 fortnights"), "no known unit");
    EXPECT_REFUSED(ParseTime("-1us"), "negative");
    EXPECT_REFUSED(ParseTime(""), "not a time");
    EXPECT_REFUSED(ParseTime("1,5us"), "ambiguous");
    EXPECT_REFUSED(ParseTime("1000000.000000000001s"), "past the latest");
    EXPECT_REFUSED(ParseTime("1e400s"), "past the latest");
    EXPECT_EQ(ParseTime("40000000000000.00", SECOND, PastLatest::MEANS_NEVER), NEVER);
}

TEST(Quantity, RatesTellBitsFromBytes)
{
    for (const char* text : {"100Gbps",
                             "100gbps",
                             "100Gb/s",
                             "100 Gbit/s",
                             "100G",
                             "1e11",
                             "100000000000.0",
                             "12.5GB/s",
                             "12.5GBps",
                             "0.1Tbps"})
    {
        EXPECT_EQ(ParseRate(text), 100 * GBPS) << text;
    }
    EXPECT_EQ(ParseRate("50mbps"), 50000000);
    EXPECT_EQ(ParseRate("1KiB/s"), 8192);
    EXPECT_REFUSED(ParseRate("100GBPS"), "bits or bytes");
    EXPECT_REFUSED(ParseRate("100GB"), "no known unit");
    EXPECT_REFUSED(ParseRate("1e30"), "too large");
}

TEST(Quantity, SizesAreDecimalUnlessMarkedBinary)
{
    for (const char* text :
         {"1MB", "1mb", "1M", "1e6", "1E+06", "1000 kB", "1000000.0", "1000000.000"})
    {
        EXPECT_EQ(ParseBytes(text), 1000000) << text;
    }
    EXPECT_EQ(ParseBytes("1.5MiB"), 1572864);
    EXPECT_EQ(ParseBytes("32", 1 << 20), 33554432);
    EXPECT_EQ(ParseBytes("18446744073709551615"), UINT64_MAX);
    EXPECT_REFUSED(ParseBytes("18446744073709551616"), "too large");
    EXPECT_REFUSED(ParseBytes("1Mb"), "bits or bytes");
    EXPECT_REFUSED(ParseBytes("1.5"), "not a whole number");
    EXPECT_REFUSED(ParseBytes("200.000"), "ambiguous");
    EXPECT_REFUSED(ParseBytes("200,000"), "ambiguous");
}

TEST(Quantity, IntegersAndNumbersAreWholeFieldsInRange)
{
    EXPECT_EQ(ParseInteger("1.6e1"), 16);
    EXPECT_EQ(ParseNumber("-2.5e-1"), -0.25);
    EXPECT_REFUSED(ParseInteger("1.5"), "not a whole number");
    EXPECT_REFUSED(ParseInteger("0x10"), "not a whole number");
    EXPECT_REFUSED(ParseInteger("1.000000000000000000000001"), "not a whole number");
    EXPECT_REFUSED(ParseInteger("8", 0, 7), "from 0 to 7");
    EXPECT_REFUSED(ParseNumber("1.5", 0, 1), "from 0 to 1");
    for (const char* text : {"nan", "inf", "1e999", "0.5x", "0,5", ""})
    {
        EXPECT_REFUSED(ParseNumber(text), "not a number") << text;
    }
}

TEST(Quantity, TheLocalePlaysNoPart)
{
    struct DecimalComma : std::numpunct<char>
    {
        char do_decimal_point() const override
        {
            return ',';
        }
    };

    const std::locale before = std::locale::global({std::locale::classic(), new DecimalComma});
    EXPECT_EQ(ParseNumber("0.25"), 0.25);
    EXPECT_EQ(FormatTime(1500), "1.5ns");
    std::locale::global(before);
}

TEST(Quantity, MessagesAreShortAndPrintable)
{
    EXPECT_EQ(FormatRate(2500000000), "2.5Gbps");
    EXPECT_EQ(FormatBytes(999), "999B");
    EXPECT_EQ(FormatTime(NEVER), "never");
    EXPECT_EQ(QuoteInput("a\x1b[0m"), "'a?[0m'");
    EXPECT_LT(QuoteInput(std::string(100000, 'x')).size(), 200);
}

} // namespace

} // namespace ns3::rdma
