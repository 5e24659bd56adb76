// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_ATTRIBUTE_DEFAULTS_H
#define RDMA_ATTRIBUTE_DEFAULTS_H

#include "ns3/object.h"

#include <map>
#include <string>
#include <vector>

namespace ns3::rdma
{

/// Full names of attributes, such as "ns3::rdma::Nic::Mtu", and their values as text.
using AttributeSettings = std::vector<std::pair<std::string, std::string>>;

/// Read true, false, 1, 0, on, off, yes or no. @throw InputError for anything else
bool ParseSwitch(const std::string& text);

/// Sets defaults as Config::SetDefault does, but refuses bad input politely, and undoes it all.
class AttributeDefaults
{
  public:
    AttributeDefaults() = default;
    ~AttributeDefaults();
    AttributeDefaults(const AttributeDefaults&) = delete;
    AttributeDefaults& operator=(const AttributeDefaults&) = delete;

    /// Sizes, rates and times are read as in SPECs. @throw InputError for a bad name or value
    void Set(const std::string& name, const std::string& text);

  private:
    struct Original
    {
        TypeId type;
        size_t index;
        Ptr<const AttributeValue> value;
    };

    std::vector<Original> m_originals;
};

/// Add the full name and the value of each attribute of @p object's own class to @p values.
void ListAttributes(const Object& object, std::map<std::string, std::string>& values);

/// @throw InputError with the nearest name, unless ns-3 has a class of this @p name
void CheckClassName(const std::string& name);

} // namespace ns3::rdma

#endif // RDMA_ATTRIBUTE_DEFAULTS_H
