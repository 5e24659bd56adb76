// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FIFO_H
#define RDMA_FIFO_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <new>
#include <utility>

namespace ns3::rdma
{

/**
 * A queue with random access that, unlike std::deque, allocates nothing until it is used.
 * boost::circular_buffer neither grows nor holds items within itself.
 *
 * @tparam Own how many items it can hold within itself: 0, or a power of two. Where most queues
 *         never hold more, that saves an allocation and a cache miss for each.
 */
template <typename T, uint32_t Own = 0>
class Fifo
{
  public:
    Fifo() = default;
    Fifo& operator=(const Fifo&) = delete;

    Fifo(const Fifo& other)
    {
        for (size_t index = 0; index < other.size(); ++index)
        {
            Push(other[index]);
        }
    }

    ~Fifo()
    {
        Free();
    }

    bool empty() const
    {
        return m_size == 0;
    }

    size_t size() const
    {
        return m_size;
    }

    T& operator[](size_t index)
    {
        return m_items[(m_head + index) & (m_capacity - 1)];
    }

    const T& operator[](size_t index) const
    {
        return m_items[(m_head + index) & (m_capacity - 1)];
    }

    T& front()
    {
        return m_items[m_head];
    }

    const T& front() const
    {
        return m_items[m_head];
    }

    T& back()
    {
        return (*this)[m_size - 1];
    }

    void Push(T value)
    {
        if (m_size == m_capacity)
        {
            Grow();
        }
        (*this)[m_size++] = std::move(value);
    }

    T Pop()
    {
        T value = Take(front());
        m_head = (m_head + 1) & (m_capacity - 1);
        --m_size;
        return value;
    }

    T PopBack()
    {
        return Take((*this)[--m_size]);
    }

    void clear()
    {
        while (!empty())
        {
            Pop();
        }
    }

  private:
    static T Take(T& item)
    {
        // An ns-3 Ptr is copied when it is moved, and would keep its object alive.
        return std::is_trivially_destructible_v<T> ? std::move(item) : std::exchange(item, T());
    }

    void Grow()
    {
        if (m_capacity > UINT32_MAX / 2)
        {
            throw std::bad_alloc();
        }
        const uint32_t capacity = std::max(2 * m_capacity, 1U);
        T* items = new T[capacity];
        std::move(m_items,
                  m_items + m_head,
                  std::move(m_items + m_head, m_items + m_capacity, items));
        Free();
        m_items = items;
        m_head = 0;
        m_capacity = capacity;
    }

    void Free()
    {
        if (m_capacity > Own)
        {
            delete[] m_items;
        }
    }

    T* m_items{m_own.data()};
    uint32_t m_head{0};
    uint32_t m_size{0};
    uint32_t m_capacity{Own};
    std::array<T, Own> m_own;
};

} // namespace ns3::rdma

#endif // RDMA_FIFO_H
