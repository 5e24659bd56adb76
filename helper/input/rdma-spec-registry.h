// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SPEC_REGISTRY_H
#define RDMA_SPEC_REGISTRY_H

#include "rdma-spec.h"

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace ns3::rdma
{

/// A key of a kind of SPEC.
struct SpecKey
{
    std::string name;
    std::string help;   ///< One line, with the default if there is one.
    bool isPath{false}; ///< Its value may name a file that is read.
};

/// The names and keys of the kinds that one option takes. SpecRegistry adds their factories.
class SpecCatalogue
{
  public:
    /// @param noun what the kinds make, such as "topology", for messages
    explicit SpecCatalogue(std::string noun);

    /// @return the kinds, in alphabetical order
    std::vector<std::string> GetNames() const;

    /// @return every kind and key with its line of help, indented for --help
    std::string GetHelp() const;

    /// @return the existing files that @p spec names as inputs
    std::vector<std::string> GetInputFiles(const Spec& spec) const;

  protected:
    struct Kind
    {
        std::string help;
        std::vector<SpecKey> keys;
        bool takesPath;
    };

    /// @throw std::logic_error if the name is taken
    void Describe(const std::string& name, Kind kind);

    /// @return the kind of @p spec, having refused an unknown kind or key
    const Kind& Check(const Spec& spec) const;

  private:
    std::string m_noun;
    std::map<std::string, Kind> m_kinds;
};

/**
 * The kinds of SPEC that make a Product from a Context. A new file, or a user's script, adds one:
 *
 * @code
 * const bool g_ring = TopologyKinds().Add("ring", "hosts in a circle", {{"n", "hosts"}}, MakeRing);
 * @endcode
 */
template <typename Product, typename... Context>
class SpecRegistry : public SpecCatalogue
{
  public:
    using Factory = std::function<Product(const Spec&, Context...)>;
    using SpecCatalogue::SpecCatalogue;

    /**
     * Add `name:key=value,...`. The factory sees no key that is not among @p keys.
     * @return true, so that the call can initialize a constant
     */
    bool Add(const std::string& name, std::string help, std::vector<SpecKey> keys, Factory factory)
    {
        Describe(name, {std::move(help), std::move(keys), false});
        return m_factories.emplace(name, std::move(factory)).second;
    }

    /// Like Add, for `name:PATH`. The factory takes the path from Spec::GetArgument.
    bool AddPathKind(const std::string& name, std::string help, Factory factory)
    {
        Describe(name, {std::move(help), {}, true});
        return m_factories.emplace(name, std::move(factory)).second;
    }

    /// @throw InputError for an unknown kind or key, with the nearest name
    Product Make(const Spec& spec, Context... context) const
    {
        Check(spec);
        return m_factories.at(spec.GetKind())(spec, std::forward<Context>(context)...);
    }

  private:
    std::map<std::string, Factory> m_factories;
};

} // namespace ns3::rdma

#endif // RDMA_SPEC_REGISTRY_H
