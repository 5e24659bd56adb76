// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FUZZ_SUPPORT_H
#define RDMA_FUZZ_SUPPORT_H

#include "ns3/rdma-error.h"

#include <cstdint>
#include <string>
#include <sys/mman.h>
#include <unistd.h>

namespace ns3::rdma
{

/// Run @p action, which may refuse its input. Any other exception ends the fuzzer with a finding.
template <typename Action>
void
AllowRefusal(Action action)
{
    try
    {
        action();
    }
    catch (const InputError&)
    {
    }
}

/// End the fuzzer with a finding unless what a parser accepted has the @p property promised.
inline void
ExpectOfInput(bool holds, const char* property)
{
    if (!holds)
    {
        throw std::logic_error(std::string("this does not hold: ") + property);
    }
}

/// Give @p read the path of a file that holds @p data. @return what libFuzzer expects
template <typename Reader>
int
FuzzFile(const uint8_t* data, size_t size, Reader read)
{
    static const int file = memfd_create("input", 0);
    ExpectOfInput(ftruncate(file, 0) == 0 && pwrite(file, data, size, 0) == ssize_t(size),
                  "the input can be stored");
    AllowRefusal([&] { read("/proc/self/fd/" + std::to_string(file)); });
    return 0;
}

} // namespace ns3::rdma

#endif // RDMA_FUZZ_SUPPORT_H
