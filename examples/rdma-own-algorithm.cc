// SPDX-License-Identifier: GPL-2.0-only

// A congestion control of one's own: halve the rate in a round with an ECN mark, and else add 1%.

#include "ns3/core-module.h"
#include "ns3/rdma-module.h"

using namespace ns3;

class Halving : public rdma::CongestionOps
{
  public:
    static TypeId GetTypeId()
    {
        static auto tid = TypeId("Halving").SetParent<CongestionOps>().AddConstructor<Halving>();
        return tid;
    }

    rdma::CongestionNeeds GetNeeds() const override
    {
        return {rdma::CongestionNeeds::MARK_ECHO | rdma::CongestionNeeds::CLOCK_FREE};
    }

    Ptr<CongestionOps> Fork() override
    {
        return CopyObject<Halving>(this);
    }

    void OnAck(rdma::CongestionState& state, const rdma::AckSample& ack) override
    {
        if (m_rounds.Advance(state))
        {
            state.rate = ack.marked ? state.rate / 2 : state.rate + state.lineRate / 100;
        }
    }

    rdma::RoundCounter m_rounds;
};

int
main(int argc, char* argv[])
{
    rdma::ScenarioProgram program{__FILE__, "Run a scenario under --cc=Halving, the default here."};
    program.defaults.cc = Halving::GetTypeId().GetName();
    return program.Run(argc, argv);
}
