// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-output-file.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-interruption.h"

#include <cerrno>
#include <cstring>
#include <exception>
#include <fcntl.h>
#include <filesystem>
#include <iostream>
#include <unistd.h>
#include <utility>

namespace ns3::rdma
{

namespace
{

/// A device or a link, such as /dev/stdout, is not ours to remove or rename.
bool
IsOurs(const std::string& path)
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(std::filesystem::symlink_status(path, ignored));
}

} // namespace

OutputFile::OutputFile(std::string path)
    : m_path(std::move(path)),
      m_buffer(64 * 1024),
      m_file(std::fopen(m_path.c_str(), "wb"))
{
    if (!m_file)
    {
        throw InputError(m_path + ": cannot write this file: " + std::strerror(errno));
    }
    std::setvbuf(m_file, nullptr, _IONBF, 0);
}

OutputFile::~OutputFile()
{
    try
    {
        if (m_file && std::uncaught_exceptions() > 0 && Interruption::HasCome())
        {
            const std::string partial = CloseAsPartial();
            std::cerr << "the rows so far are in " << partial << '\n';
        }
        Close();
    }
    catch (const InputError& error)
    {
        std::cerr << error.what() << '\n';
    }
}

OutputFile&
OutputFile::operator<<(std::string_view text)
{
    while (!text.empty())
    {
        char* at = Reserve(1);
        const size_t copied = text.copy(at, m_buffer.size() - m_used);
        m_used += copied;
        text.remove_prefix(copied);
    }
    return *this;
}

OutputFile&
OutputFile::operator<<(InNanoseconds value)
{
    if (value.time < 0)
    {
        *this << '-';
    }
    *this << std::abs(value.time / NANOSECOND);
    int rest = std::abs(value.time % NANOSECOND);
    if (rest != 0)
    {
        *this << '.';
    }
    for (; rest != 0; rest = rest % 100 * 10)
    {
        *this << static_cast<char>('0' + rest / 100);
    }
    return *this;
}

OutputFile&
OutputFile::operator<<(double value)
{
    return WriteNumber(value, std::chars_format::fixed, 6);
}

void
OutputFile::Close()
{
    if (!m_file)
    {
        return;
    }
    Flush();
    if (!Release())
    {
        Fail(errno);
    }
}

std::string
OutputFile::CloseAsPartial()
{
    Close();
    if (!IsOurs(m_path))
    {
        return m_path;
    }
    std::string partial = GetPartialPath(m_path);
    if (std::rename(m_path.c_str(), partial.c_str()) != 0)
    {
        Fail(errno);
    }
    return partial;
}

std::string
OutputFile::GetPartialPath(const std::string& path)
{
    std::filesystem::path partial(path);
    return partial.replace_extension(std::string("partial").append(partial.extension()));
}

void
OutputFile::Flush()
{
    if (!m_file)
    {
        throw std::logic_error(m_path + " was written after it was closed");
    }
    if (std::fwrite(m_buffer.data(), 1, m_used, m_file) != m_used)
    {
        const int error = errno;
        Release();
        Fail(error);
    }
    m_used = 0;
}

bool
OutputFile::Release()
{
    m_used = m_buffer.size(); // So that the next write reaches Flush.
    return std::fclose(std::exchange(m_file, nullptr)) == 0;
}

void
OutputFile::Fail(int error)
{
    const bool removed = RemoveIncompleteFile(m_path);
    throw InputError(m_path + ": writing failed: " + std::strerror(error) +
                     (removed ? "; the incomplete file was removed" : "; the file is incomplete"));
}

void
ReplaceFile(const std::string& path, const std::string& text)
{
    const std::string draft = path + ".new";
    OutputFile file(draft);
    file << text;
    file.Close();
    const int descriptor = open(draft.c_str(), O_RDONLY);
    const bool stored = fsync(descriptor) == 0;
    close(descriptor);
    if (!stored || std::rename(draft.c_str(), path.c_str()) != 0)
    {
        throw InputError("cannot write " + path + ": " + std::strerror(errno));
    }
}

void
FlushStandardOutput()
{
    if (!std::cout.flush())
    {
        throw InputError("standard output cannot be written");
    }
}

bool
RemoveIncompleteFile(const std::string& path)
{
    std::error_code ignored;
    return IsOurs(path) && std::filesystem::remove(path, ignored);
}

} // namespace ns3::rdma
