// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-limits.h"
#include "ns3/rdma-text-reader.h"

namespace ns3::rdma
{

namespace
{

using Rows = std::vector<std::pair<uint64_t, Picoseconds>>;

/// @return a table of sizes, and times in seconds
Rows
ReadRows(const std::string& text)
{
    const TemporaryFolder folder;
    TextReader reader(folder.Write("r\u00e9sum\u00e9 1.txt", text));
    Rows rows;
    for (bool more = reader.FindRow(); more; more = reader.NextRow())
    {
        reader.ExpectFields(2, 2, "size time");
        rows.emplace_back(reader.GetBytes(0, "size"), reader.GetTime(1, "time", SECOND));
    }
    return rows;
}

TEST(TextReader, OrdinaryFilesReadLikeCleanOnes)
{
    for (const char* text : {
             "1000 0.5\n2000 2.25\n",
             "1000 0.5\r\n2000 2.25\r\n",
             "1000 0.5\r2000 2.25",
             "\xef\xbb\xbf"
             "1000 0.5\n2000 2.25",
             "\n  1000\t\t0.5  \n\n\t2000\t2.25\n\n",
             "# 1 2\n1000 0.5 # 3, 4; 5\n// 5 6\n% 7 8\n2000 2.25 {note} \n",
             "1000,0.5 // 1 2\n2000,2.25 #x\n",
             "1000 0.5\n2000 2.25\n\nFirst line: 2 of them\n...\n",
             "Run 7\n2024-01-31 12:00\nsize time\n1000 0.5\n2000 2.25\n",
             "size,time\n1000,0.5,,\n,,\n2000, 2.25\n",
             "\"1000\",\"0.5\"\n\"2000\",\"2,25\"\n",
             "1000;0.5\n2000 ; 2.25;\n",
             "1000;0,5\n2000;2,25\n",
             "1000 0,500\n2000\t2,25\n",
             "1e3 500MS\n2 kB 2250 ms\n",
             "1 KB,500 ms\n2 KB,2.25 s\n",
         })
    {
        EXPECT_EQ(ReadRows(text), (Rows{{1000, 500 * MILLISECOND}, {2000, 2250 * MILLISECOND}}))
            << text;
    }
}

TEST(TextReader, WhatIsAmbiguousIsRefusedWithItsLine)
{
    EXPECT_REFUSED(ReadRows("1 2\r\n\r\n1,000 2\r\n"), "1.txt:3: size '1,000' is ambiguous");
    EXPECT_REFUSED(ReadRows("1;2,125\n"), ":1: time '2,125' is ambiguous");
    EXPECT_REFUSED(ReadRows("1 2\nsee below\n3 4\n"), ":2: expected numbers, not 'see below'");
    EXPECT_REFUSED(ReadRows("1 2\n3 n/a\n"), ":2: time 'n/a' is not a time");
    EXPECT_REFUSED(ReadRows("1,,2\n"), "has 3 fields");
    EXPECT_REFUSED(ReadRows(",2\n"), "size is missing");
    EXPECT_REFUSED(ReadRows(std::string("\xff\xfe"
                                        "1\0",
                                        4)),
                   "save it as UTF-8");
}

TEST(TextReader, LinesAreCountedAcrossTheBuffersEnd)
{
    // Lines of five bytes put the buffer's end at every place in a line, also within CRLF.
    std::string text;
    for (int i = 0; i < 70000; ++i)
    {
        text += "1 2\r\n";
    }
    EXPECT_REFUSED(ReadRows(text + "3 x\r\n"), ":70001: time 'x'");
}

TEST(TextReader, OversizedLinesAreRefused)
{
    EXPECT_REFUSED(ReadRows(std::string(MAX_LINE_BYTES + 1, '1')), ":1: a line has at most 16MB");
    EXPECT_REFUSED(ReadRows(std::string(MAX_NODES + 1, ';')), "at most 1000000 fields");
}

TEST(TextReader, TooManyRowsAreRefusedBeforeTheyAreRead)
{
    const TemporaryFolder folder;
    const auto limit = [&](const std::string& text) {
        TextReader reader(folder.Write("rows.txt", text));
        reader.FindRow();
        reader.LimitRows(3, "pairs");
        return reader;
    };
    EXPECT_REFUSED(limit("1 2\n3 4\n5 6\n7 8\n"), ":4: a file has at most 3 pairs");
    TextReader full = limit("1st try of many\n1 2\n# 0 0\n3 4\n5 6\nThat is all.\n");
    EXPECT_TRUE(full.NextRow() && full.NextRow() && !full.NextRow());
    // Rows that the first look misses are counted as they come.
    TextReader late = limit("1 2\n.3 4\n.5 6\n.7 8\n");
    EXPECT_TRUE(late.NextRow() && late.NextRow());
    EXPECT_REFUSED(late.NextRow(), ":4: a file has at most 3 pairs");
}

TEST(TextReader, UnreadableFilesAreNamed)
{
    const TemporaryFolder folder;
    EXPECT_REFUSED(TextReader(folder.GetPath("none")), "none: cannot be opened");
    EXPECT_REFUSED(TextReader(folder.GetPath()).NextLine(), "directory");
}

TEST(TextReader, ColumnNamesMayCarryAUnit)
{
    for (const char* title : {"start_us", "Start (us)", "START[us]", "Start us"})
    {
        EXPECT_EQ(ColumnName(title).name, "start") << title;
        EXPECT_EQ(ColumnName(title).unit, "us") << title;
    }
    EXPECT_EQ(ColumnName("start_time").name, "start_time");
}

} // namespace

} // namespace ns3::rdma
