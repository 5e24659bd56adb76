// SPDX-License-Identifier: GPL-2.0-only

#ifndef RDMA_FIFO_H
#define RDMA_FIFO_H

#include <boost/circular_buffer.hpp>

namespace ns3::rdma
{

/// A queue with random access that, unlike std::deque, takes no memory until it is used.
template <typename T>
class Fifo : public boost::circular_buffer<T>
{
  public:
    void Push(T value)
    {
        if (this->full())
        {
            this->set_capacity(2 * this->capacity() + 1);
        }
        this->push_back(std::move(value));
    }

    T Pop()
    {
        T value = std::move(this->front());
        this->pop_front();
        return value;
    }
};

} // namespace ns3::rdma

#endif // RDMA_FIFO_H
