// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_OUTPUT_FOLDER_H
#define RDMA_OUTPUT_FOLDER_H

#include <string>
#include <vector>

namespace ns3::rdma
{

/// Where a run's results go. It keeps them from mixing with an earlier run's or replacing an input.
class OutputFolder
{
  public:
    /**
     * Create the folder and remove an earlier run's results from it. Every check comes before the
     * first removal, so make this before opening any OutputFile.
     * @param path empty if the run has no folder, in which case only @p otherOutputs are checked
     * @param inputs the files that the run reads
     * @param otherOutputs files that it will write under the user's own names, in any folder
     * @param moreNames other files that a run may leave in the folder. `*` matches any text.
     * Their partial forms are removed too.
     * @throw InputError if an output cannot be written, is named twice or is one of @p inputs
     */
    explicit OutputFolder(std::string path,
                          const std::vector<std::string>& inputs = {},
                          const std::vector<std::string>& otherOutputs = {},
                          const std::vector<std::string>& moreNames = {});

    /// @return the path of the file @p name in the folder
    std::string GetPath(const std::string& name) const;

  private:
    std::string m_path;
};

} // namespace ns3::rdma

#endif // RDMA_OUTPUT_FOLDER_H
