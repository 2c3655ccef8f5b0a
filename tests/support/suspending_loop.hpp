// A parallel-for as hard on its tasks as a fiber system or a real-time scheduler can be.
#pragma once

#if !defined(_WIN32) && !defined(__EMSCRIPTEN__)
#define FRUSTA_TEST_CAN_SUSPEND

#include <pthread.h>
#include <sys/time.h>

#include <atomic>
#include <csignal>
#include <cstddef>

namespace frusta::test {

/// Stops each task in turn, wherever a timer finds it, until all the later ones have finished. They
/// run on the same thread, from the timer's signal, so a task that waits for another never ends.
/// Only one may exist at a time.
class SuspendingLoop {
public:
    SuspendingLoop() {
        struct sigaction action = {};
        action.sa_handler = on_timer;
        action.sa_flags = SA_NODEFER | SA_RESTART;
        sigaction(SIGALRM, &action, nullptr);
    }

    template <class Body>
    void operator()(std::size_t count, const Body& body) {
        thread_ = pthread_self();
        body_ = &body;
        call_ = [](const void* borrowed, std::size_t i) {
            (*static_cast<const Body*>(borrowed))(i);
        };
        count_ = count;
        next_ = 0;
        running = this;
        run_the_rest();
        running = nullptr;
    }

    /// How many tasks have been stopped for others.
    std::size_t suspensions() const { return suspensions_; }

private:
    static void set_timer(std::size_t microseconds) {
        itimerval timer = {};
        timer.it_value.tv_usec = static_cast<suseconds_t>(microseconds);
        setitimer(ITIMER_REAL, &timer, nullptr);
    }

    static void on_timer(int /*signal*/) {
        SuspendingLoop* const self = running;
        if (self != nullptr && pthread_equal(self->thread_, pthread_self()) != 0) {
            self->suspensions_ += self->next_ < self->count_ ? 1U : 0U;
            self->run_the_rest();
        }
    }

    void run_the_rest() {
        for (std::size_t task = next_++; task < count_; task = next_++) {
            set_timer(5 + timers_++ * 37 % 100);
            call_(body_, task);
            set_timer(0);
        }
    }

    static inline std::atomic<SuspendingLoop*> running = nullptr;

    pthread_t thread_ = {};
    const void* body_ = nullptr;
    void (*call_)(const void*, std::size_t) = nullptr;
    std::size_t count_ = 0;
    std::atomic<std::size_t> next_ = 0;
    std::atomic<std::size_t> timers_ = 0;
    std::atomic<std::size_t> suspensions_ = 0;
};

} // namespace frusta::test

#endif
