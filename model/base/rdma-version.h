// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_VERSION_H
#define RDMA_VERSION_H

#include "ns3/callback.h"
#include "ns3/enum.h"
#include "ns3/simple-ref-count.h"

#include <functional>
#include <string>
#include <type_traits>

namespace ns3::rdma
{

// What differs between the versions of ns-3.

/// From ns-3.41, an EnumValue holds the enum's own type, which its accessor has to be told.
template <typename Enum, typename Class>
auto
MakeEnumMemberAccessor(Enum Class::*member, int = 0)
    -> decltype(MakeEnumAccessor<Enum, Enum Class::*>(member))
{
    return MakeEnumAccessor<Enum, Enum Class::*>(member);
}

template <typename Enum, typename Class, typename... None>
auto
MakeEnumMemberAccessor(Enum Class::*member, None...) -> decltype(MakeEnumAccessor(member))
{
    return MakeEnumAccessor(member);
}

/// ns-3.35 cannot schedule a lambda, but can `Simulator::Schedule(delay, &RunAction, lambda)`.
inline void
RunAction(const std::function<void()>& action)
{
    action();
}

/// Gives a function the member and the reference count that MakeCallback wants.
template <typename Result, typename... Arguments>
class FunctionHolder : public SimpleRefCount<FunctionHolder<Result, Arguments...>>
{
  public:
    explicit FunctionHolder(std::function<Result(Arguments...)> function)
        : m_function(std::move(function))
    {
    }

    Result Call(Arguments... arguments)
    {
        return m_function(arguments...);
    }

  private:
    std::function<Result(Arguments...)> m_function;
};

/// ns-3.35 cannot construct a Callback from a lambda.
template <typename Result, typename... Arguments, typename Lambda>
Callback<Result, Arguments...>
MakeLambdaCallback(Lambda lambda)
{
    using Holder = FunctionHolder<Result, Arguments...>;
    return MakeCallback(&Holder::Call, Create<Holder>(std::move(lambda)));
}

/// How the callback of a CommandLine, @p Line, takes an option's text: by value in ns-3.37.
template <typename Line, typename = void>
struct OptionText
{
    using Type = std::string;
};

template <typename Line>
struct OptionText<
    Line,
    std::void_t<decltype(static_cast<void (Line::*)(const std::string&,
                                                    const std::string&,
                                                    Callback<bool, const std::string&>,
                                                    const std::string&)>(&Line::AddValue))>>
{
    using Type = const std::string&;
};

} // namespace ns3::rdma

#endif // RDMA_VERSION_H
