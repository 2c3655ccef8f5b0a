#include "calls.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>
#include <vector>

namespace frusta::python {
namespace {

PyObject* exception_for(Error error) {
    switch (error) {
    case Error::out_of_memory:
        return PyExc_MemoryError;
    case Error::index_out_of_range:
    case Error::slice_out_of_range:
        return PyExc_IndexError;
    case Error::size_overflow:
    case Error::too_many_elements:
        return PyExc_OverflowError;
    case Error::unsupported_format:
        return PyExc_TypeError;
    case Error::backend_unavailable:
    case Error::invalid_backend_variable:
    case Error::arithmetic_unavailable:
        return PyExc_RuntimeError;
    default:
        return PyExc_ValueError;
    }
}

// The threads end with the call. A pool would start sooner, but would not survive the `fork` with
// which data loaders make their workers.
void run_on_new_threads(void* context, std::size_t count, ParallelFor::Task task, void* job) {
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            task(job, index);
        }
    };
    const std::size_t threads = std::min(*static_cast<const std::size_t*>(context), count);
    std::vector<std::thread> helpers;
    try {
        while (helpers.size() + 1 < threads) {
            helpers.emplace_back(work);
        }
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
        // The system has no more threads to give, and those that did start do all the work.
    }
    work();
    for (std::thread& helper : helpers) {
        helper.join();
    }
}

} // namespace

void raise_failure(const std::exception_ptr& thrown, void* /*unused*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Failure& failure) {
        PyErr_SetString(exception_for(failure.error), message(failure.error));
    }
}

ReleasedGil::~ReleasedGil() {
    try {
        PyEval_RestoreThread(state_);
    } catch (...) {
        // Python is exiting, and ends a daemon thread by unwinding its stack, which would abort the
        // process on leaving a destructor. The thread waits here for the exit instead.
        for (;;) {
            std::this_thread::sleep_for(std::chrono::hours(1));
        }
    }
}

Options on_threads(std::size_t threads, Options options) {
    // A context is a pointer, so each count of threads has a lasting place to point at.
    static auto counts = [] {
        std::array<std::size_t, most_threads + 1> all = {};
        std::iota(all.begin(), all.end(), 0);
        return all;
    }();
    options.parallel =
        threads > 1 ? ParallelFor{run_on_new_threads, &counts.at(threads), threads} : ParallelFor{};
    return options;
}

} // namespace frusta::python
