// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_PARCEL_H
#define RDMA_PARCEL_H

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <vector>

namespace ns3::rdma
{

/// Plain values as bytes, for another process of the same executable. They come out in order.
class Parcel
{
  public:
    template <typename T>
    void Put(const T& value)
    {
        Append(&value, 1);
    }

    template <typename T, typename Allocator>
    void PutAll(const std::vector<T, Allocator>& values)
    {
        Put(values.size());
        Append(values.data(), values.size());
    }

    /// Put in all that has been put in @p other.
    void PutContents(const Parcel& other)
    {
        Append(other.m_bytes.data(), other.m_bytes.size());
    }

    template <typename T>
    T Take()
    {
        T value;
        Extract(&value, 1);
        return value;
    }

    /// Append what one PutAll put in to @p values.
    template <typename T, typename Allocator>
    void TakeAll(std::vector<T, Allocator>& values)
    {
        const auto count = Take<size_t>();
        values.resize(values.size() + count);
        Extract(values.data() + values.size() - count, count);
    }

    bool IsEmpty() const
    {
        return m_taken == m_bytes.size();
    }

    const std::vector<std::byte>& GetBytes() const
    {
        return m_bytes;
    }

    /// Start afresh, and keep the memory. @return where the @p size bytes of the new contents go
    std::byte* Reset(size_t size = 0)
    {
        m_taken = 0;
        m_bytes.resize(size);
        return m_bytes.data();
    }

  private:
    template <typename T>
    void Append(const T* values, size_t count)
    {
        static_assert(std::is_trivially_copyable_v<T>);
        const auto* bytes = reinterpret_cast<const std::byte*>(values);
        m_bytes.insert(m_bytes.end(), bytes, bytes + count * sizeof(T));
    }

    template <typename T>
    void Extract(T* values, size_t count)
    {
        if (count > 0)
        {
            std::memcpy(static_cast<void*>(values), m_bytes.data() + m_taken, count * sizeof(T));
            m_taken += count * sizeof(T);
        }
    }

    std::vector<std::byte> m_bytes;
    size_t m_taken{0};
};

} // namespace ns3::rdma

#endif // RDMA_PARCEL_H
