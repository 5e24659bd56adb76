// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ENDPOINT_STUDY_H
#define RDMA_ENDPOINT_STUDY_H

#include <ostream>
#include <string>

namespace ns3::rdma
{

/// The studies of a slow target. The members are rdma-endpoint's options.
struct EndpointStudy
{
    static constexpr const char* QUEUES = "32KB,64KB,128KB,256KB,512KB,1MB,2MB,4MB";

    std::string study{"schemes"};
    std::string senders{"1,8"};
    std::string queues{QUEUES};
    std::string drain{"25Gbps"};
    std::string slowTime{"2ms"};
    std::string switches{"1"};
    std::string cc{"hpcc"};
    std::string out{"endpoint-study"};

    /// Print the tables, and write the CSV file and figures. @throw InputError for a bad option
    void Run(std::ostream& os) const;
};

} // namespace ns3::rdma

#endif // RDMA_ENDPOINT_STUDY_H
