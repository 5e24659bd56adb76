// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-test-support.h"

#include "ns3/rdma-spec-registry.h"
#include "ns3/rdma-suggest.h"
#include "ns3/rdma-topology-spec.h"

namespace ns3::rdma
{

namespace
{

using testing::ElementsAre;
using testing::HasSubstr;

SpecRegistry<uint64_t, int>
MakeShapes()
{
    SpecRegistry<uint64_t, int> kinds("shape");
    const auto area = [](const Spec& spec, int scale) {
        return scale * spec.GetInteger("side", 1, 9);
    };
    kinds.Add("square", "four sides", {{"side", "its length"}}, area);
    kinds.Add("triangle", "three sides", {{"side", "its length"}, {"plan", "a file", true}}, area);
    kinds.AddPathKind("file", "any", [](const Spec& spec, int) {
        return spec.GetArgument().size();
    });
    return kinds;
}

TEST(Spec, GivesTypedValuesAndFallbacks)
{
    const Spec spec("kind:n=3, size = 2KB,rate=1Gbps,at=1us,p=0.5,name=a=b:c");
    EXPECT_EQ(spec.GetKind(), "kind");
    EXPECT_EQ(spec.GetInteger("n", 0, 9), 3);
    EXPECT_EQ(spec.GetBytes("size"), 2000);
    EXPECT_EQ(spec.GetRate("rate"), GBPS);
    EXPECT_EQ(spec.GetTime("at"), MICROSECOND);
    EXPECT_EQ(spec.GetNumber("p", 0, 1), 0.5);
    EXPECT_EQ(spec.GetText("name"), "a=b:c");
    EXPECT_EQ(spec.GetInteger("absent", 0, 9, 7), 7);
}

TEST(Spec, RefusalsQuoteTheSpecAndNameTheKey)
{
    EXPECT_REFUSED(Spec("k:n=10").GetInteger("n", 0, 9), "'k:n=10': n '10' must be from 0 to 9");
    EXPECT_REFUSED(Spec("k").GetBytes("size"), "k needs size=");
    EXPECT_REFUSED(Spec("k:n=").GetText("n", "x"), "n has no value");
    EXPECT_REFUSED(Spec("k:n=1,n=2").CheckKeys({"n"}), "'n' is given twice");
    EXPECT_REFUSED(Spec("k:p=0,5").CheckKeys({"p"}), "expected key=value between commas, not '5'");
}

TEST(SpecRegistry, MakesAKindAndSuggestsTheNearest)
{
    const auto kinds = MakeShapes();
    EXPECT_EQ(kinds.Make(Spec("square:side=4"), 10), 40);
    EXPECT_EQ(kinds.Make(Spec("file:a,b=c,b=c"), 0), 9);
    EXPECT_REFUSED(kinds.Make(Spec("sqaure:side=4"), 1), "did you mean 'square'?");
    EXPECT_REFUSED(kinds.Make(Spec("square:sied=4"), 1), "did you mean 'side'?");
    EXPECT_REFUSED(kinds.Make(Spec("blob"), 1), "choose from file, square, triangle");
    EXPECT_REFUSED(kinds.Make(Spec("mix/a.txt"), 1), "write file:PATH");
    EXPECT_REFUSED(kinds.Make(Spec("file:"), 1), "path is missing");
    EXPECT_THROW(MakeShapes().Add("square", "", {}, nullptr), std::logic_error);
}

TEST(SpecRegistry, HelpNamesEveryKindAndKey)
{
    EXPECT_EQ(MakeShapes().GetHelp(),
              "  file:PATH         any\n"
              "  square            four sides\n"
              "      side=         its length\n"
              "  triangle          three sides\n"
              "      plan=         a file\n"
              "      side= as above\n");
}

TEST(SpecRegistry, ListsTheFilesThatASpecReads)
{
    const TemporaryFolder folder;
    const std::string path = folder.Write("plan.txt", "");
    EXPECT_THAT(MakeShapes().GetInputFiles(Spec("triangle:plan=" + path)), ElementsAre(path));
    EXPECT_THAT(MakeShapes().GetInputFiles(Spec("triangle:side=1")), ElementsAre());
    EXPECT_THAT(GetTopologyInputFiles("file:" + path), ElementsAre(path));
}

TEST(Suggest, FindsSlipsCaseAndShortForms)
{
    const std::vector<std::string> known{"dcqcn", "dctcp", "permutation", "k"};
    EXPECT_EQ(FindNearestName("dcqnc", known), "dcqcn");
    EXPECT_EQ(FindNearestName("DCTCP", known), "dctcp");
    EXPECT_EQ(FindNearestName("perm", known), "permutation");
    EXPECT_EQ(FindNearestName("n", known), std::nullopt);
    EXPECT_THAT(SuggestName("cubic", known), HasSubstr("choose from dcqcn, dctcp"));
}

TEST(LinkKeys, AreCheckedAgainstTheLimits)
{
    const LinkProperties link = ReadLinkKeys(Spec("x:rate=25Gbps,delay=0,loss=1e-3"));
    EXPECT_EQ(std::tie(link.rate, link.delay, link.loss), std::tuple(25 * GBPS, 0, 0.001));
    EXPECT_REFUSED(ReadLinkKeys(Spec("x:rate=100")), "from 1Mbps to 100Tbps, not 100bps");
    EXPECT_REFUSED(ReadLinkKeys(Spec("x:delay=11s")), "at most 10s");
}

} // namespace

} // namespace ns3::rdma
