// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FABRIC_HELPER_H
#define RDMA_FABRIC_HELPER_H

#include "ns3/pcap-file-wrapper.h"
#include "ns3/rdma-fabric.h"
#include "ns3/trace-helper.h"

namespace ns3::rdma
{

/// Builds fabrics, and captures their frames with ns-3's usual EnablePcap methods.
class FabricHelper : public PcapHelperForDevice
{
  public:
    /// @return the names of all registered algorithms, a script's own too, such as "dcqcn-paper"
    static std::vector<std::string> GetCongestionControlNames();

    /// @return the names that SetRouting takes, with a line of help each
    static std::string GetRoutingHelp();

    /// @param name one of GetCongestionControlNames, or of a TypeId @throw InputError otherwise
    void SetCongestionControl(const std::string& name);
    void SetCongestionControl(TypeId type);

    /// @param name see GetRoutingHelp. The default, "auto", cannot deadlock.
    void SetRouting(const std::string& name);

    void SetFabricAttribute(const std::string& name, const AttributeValue& value);
    void SetNicAttribute(const std::string& name, const AttributeValue& value);
    void SetSwitchAttribute(const std::string& name, const AttributeValue& value);
    void SetDeviceAttribute(const std::string& name, const AttributeValue& value);

    /// @param topology a SPEC such as "fattree:k=8" @throw InputError with the cause
    Ptr<Fabric> Install(const std::string& topology) const;

    /// @param nodes one for each node of @p topology, or none to have them made. Under MPI,
    /// those that are made here divide the topology among the ranks.
    Ptr<Fabric> Install(Topology topology, NodeContainer nodes = {}) const;

    /// @return the number of streams used, from @p stream on
    int64_t AssignStreams(Ptr<Fabric> fabric, int64_t stream) const;

    /// Close the captures, after Simulator::Run. @throw InputError if one is incomplete
    void ClosePcaps();

  private:
    struct Capture
    {
        std::string path;
        Ptr<PcapFileWrapper> file; ///< Null for a port of another MPI rank.
        Ptr<Fabric> fabric;
    };

    void EnablePcapInternal(std::string prefix,
                            Ptr<NetDevice> device,
                            bool promiscuous,
                            bool explicitFilename) override;

    ObjectFactory m_fabric{"ns3::rdma::Fabric"};
    Fabric::Factories m_parts;
    std::string m_routing{"auto"};
    std::vector<Capture> m_captures;
};

} // namespace ns3::rdma

#endif // RDMA_FABRIC_HELPER_H
