// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-process-pool.h"

#include "ns3/rdma-error.h"
#include "ns3/rdma-interruption.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::rdma
{

namespace
{

/// The exit status of a worker whose bytes are an error's message.
constexpr int REFUSED = 2;

[[noreturn]] void
RefuseSystemError()
{
    throw InputError(std::string("cannot run a worker process: ") + std::strerror(errno) +
                     "; try a lower --jobs");
}

/// A process that runs one task and pipes its bytes back.
class Worker
{
  public:
    Worker(const std::function<std::string()>& task, std::string& result)
        : m_result(result)
    {
        std::array<int, 2> ends{};
        if (pipe(ends.data()) != 0)
        {
            RefuseSystemError();
        }
        m_process = fork();
        if (m_process == 0)
        {
            close(ends[0]);
            Serve(task, ends[1]);
        }
        close(ends[1]);
        m_pipe = ends[0];
        if (m_process < 0)
        {
            close(m_pipe);
            RefuseSystemError();
        }
    }

    ~Worker()
    {
        if (m_process > 0)
        {
            kill(m_process, SIGKILL);
            waitpid(m_process, nullptr, 0);
        }
        close(m_pipe);
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    int GetPipe() const
    {
        return m_pipe;
    }

    /// Take what the pipe holds. @return whether the task is done
    bool Read()
    {
        std::array<char, 65536> buffer;
        if (const ssize_t count = read(m_pipe, buffer.data(), buffer.size()); count > 0)
        {
            m_result.append(buffer.data(), count);
            return false;
        }
        int status = 0;
        waitpid(m_process, &status, 0);
        m_process = 0;
        if (WIFSIGNALED(status))
        {
            throw InputError(std::string("a worker process was ended: ") +
                             strsignal(WTERMSIG(status)));
        }
        if (WEXITSTATUS(status) != 0)
        {
            throw InputError(WEXITSTATUS(status) == REFUSED ? m_result : "a worker process failed");
        }
        return true;
    }

  private:
    [[noreturn]] static void Serve(const std::function<std::string()>& task,
                                   int descriptor) noexcept
    {
        int status = 0;
        std::string bytes;
        try
        {
            bytes = task();
        }
        catch (const std::exception& error)
        {
            status = REFUSED;
            bytes = error.what();
        }
        std::FILE* out = fdopen(descriptor, "w");
        const bool sent = out && std::fwrite(bytes.data(), 1, bytes.size(), out) == bytes.size() &&
                          std::fclose(out) == 0;
        // Not exit, which would write the parent's buffers a second time.
        _exit(sent ? status : 1);
    }

    std::string& m_result;
    pid_t m_process;
    int m_pipe;
};

} // namespace

std::vector<std::string>
RunInProcesses(size_t count, uint32_t jobs, const std::function<std::string(size_t)>& task)
{
    std::vector<std::string> results(count);
    std::list<Worker> workers;
    for (size_t next = 0; next < count || !workers.empty();)
    {
        if (jobs <= 1)
        {
            results[next] = task(next);
            ++next;
            continue;
        }
        for (; next < count && workers.size() < jobs; ++next)
        {
            workers.emplace_back([&] { return task(next); }, results[next]);
        }
        std::vector<pollfd> pipes;
        pipes.reserve(workers.size());
        for (const Worker& worker : workers)
        {
            pipes.push_back({worker.GetPipe(), POLLIN, 0});
        }
        if (poll(pipes.data(), pipes.size(), -1) < 0 && errno != EINTR)
        {
            RefuseSystemError();
        }
        Interruption::Check();
        auto worker = workers.begin();
        for (const pollfd& each : pipes)
        {
            worker = each.revents && worker->Read() ? workers.erase(worker) : std::next(worker);
        }
    }
    return results;
}

} // namespace ns3::rdma
