// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_MPI_SESSION_H
#define RDMA_MPI_SESSION_H

#include <fstream>

namespace ns3::rdma
{

/// MPI for the life of a program. It does nothing unless mpiexec has started several ranks.
class MpiSession
{
  public:
    /// @return whether mpiexec has started this process as one of several ranks
    static bool IsWanted();

    /**
     * Enable ns-3's MpiInterface until the program exits, and discard std::cout on all ranks but
     * the first. Call it before anything uses the Simulator. A program has one run under MPI.
     * @throw InputError if there are several ranks, but ns-3 was built without MPI
     */
    static void Start();

    /**
     * Tell the other ranks that this one has met an error and will exit. Unless they all do the
     * same at once, its exit aborts them with status 2.
     * @return whether this rank should print its error
     */
    static bool Fail();

    MpiSession(const MpiSession&) = delete;
    MpiSession& operator=(const MpiSession&) = delete;
    ~MpiSession();

  private:
    MpiSession();

    std::ofstream m_nowhere;
    std::streambuf* m_standardOutput{nullptr};
};

} // namespace ns3::rdma

#endif // RDMA_MPI_SESSION_H
