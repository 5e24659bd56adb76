// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_SPEC_H
#define RDMA_SPEC_H

#include "ns3/rdma-error.h"
#include "ns3/rdma-units.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ns3::rdma
{

/**
 * An option's value of the form `kind:key=value,...`, or `file:PATH`.
 *
 * Each getter throws an InputError that quotes the SPEC when the value is malformed or out of
 * range, or is absent and has no fallback, and when a key is repeated.
 */
class Spec
{
  public:
    explicit Spec(const std::string& text);

    const std::string& GetKind() const;
    /// @return all that follows the colon, for a kind that takes a path
    const std::string& GetArgument() const;

    bool Has(const std::string& key) const;
    std::string GetText(const std::string& key, std::optional<std::string> fallback = {}) const;
    uint64_t GetInteger(const std::string& key,
                        uint64_t min,
                        uint64_t max,
                        std::optional<uint64_t> fallback = {}) const;
    double GetNumber(const std::string& key,
                     double min,
                     double max,
                     std::optional<double> fallback = {}) const;
    uint64_t GetBytes(const std::string& key, std::optional<uint64_t> fallback = {}) const;
    BitsPerSecond GetRate(const std::string& key, std::optional<BitsPerSecond> fallback = {}) const;
    Picoseconds GetTime(const std::string& key, std::optional<Picoseconds> fallback = {}) const;

    /// Refuse a key that is not among @p known, and suggest the nearest.
    void CheckKeys(const std::vector<std::string>& known) const;

    /// @return the result of @p action, having put the SPEC and @p key before any InputError
    template <typename Action>
    auto WithPlace(Action action, const std::string& key = "") const
    {
        try
        {
            return action();
        }
        catch (const InputError& error)
        {
            Refuse(key + (key.empty() ? "" : " ") + error.what());
        }
    }

    /// Throw an InputError that quotes the SPEC and gives @p cause.
    [[noreturn]] void Refuse(const std::string& cause) const;

  private:
    /// The argument is split only when a key is asked for, since a path may hold any character.
    std::map<std::string, std::string> GetValues() const;

    template <typename T, typename Parser>
    T Get(const std::string& key, const std::optional<T>& fallback, Parser parse) const;

    std::string m_text;
    std::string m_kind;
    std::string m_argument;
};

} // namespace ns3::rdma

#endif // RDMA_SPEC_H
