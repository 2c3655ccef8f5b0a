// How tasks keep their results in order, without any of them waiting for another.
//
// They claim small chunks of the input in turn. A chunk's place in the output depends on how many
// results the chunks before it have, and the task that holds one of those may be suspended for any
// length of time. So whatever a task cannot do at once it does another way, or leaves to the
// calling thread, which goes on when all tasks have returned.
#include "exec/compaction.hpp"

#include "exec/tasks.hpp"

#include <atomic>
#include <cstring>

namespace frusta::detail {
namespace {

/// As much of a job as one parallel-for takes.
class Chunks {
public:
    static constexpr std::size_t most = 512;
    static constexpr std::size_t unknown = SIZE_MAX;

    /// Long enough to hide the traffic between cores, and short enough to stay in one's cache. A
    /// short job has shorter ones, or it could not be shared evenly.
    static std::size_t size_for(const Workload& load) {
        const std::size_t least = divide_up(16384, std::max<std::size_t>(load.work_each, 1));
        return round_up(std::clamp(load.inputs / 32, least, 3 * least), cache_line);
    }

    Chunks(const Workload& load, Range inputs)
        : inputs_(inputs), size_(size_for(load)), count_(divide_up(inputs.count, size_)) {}

    std::size_t count() const { return count_; }
    Range operator[](std::size_t chunk) const {
        return {inputs_.first + chunk * size_, std::min(size_, inputs_.count - chunk * size_)};
    }

    /// The next chunk that no task has had, or at least `count()`.
    std::size_t claim() { return claimed_++; }

    /// How many results a chunk has, or `unknown`.
    std::size_t results(std::size_t chunk) const { return std::size_t{known_[chunk]} - 1; }

    /// The first to tell is believed, so that all agree even if the inputs are changing.
    std::size_t tell_results(std::size_t chunk, std::size_t count) {
        std::uint32_t none = 0;
        known_[chunk].compare_exchange_strong(none, static_cast<std::uint32_t>(count + 1));
        return results(chunk);
    }

private:
    Range inputs_;
    std::size_t size_;
    std::size_t count_;
    alignas(cache_line) std::atomic<std::size_t> claimed_ = 0;
    std::atomic<std::uint32_t> known_[most] = {}; // One more than the results, or 0.
};

/// A task counts its chunk, which brings that into its cache, and then writes it in its place. It
/// also counts any earlier chunk whose own task has not done so yet.
///
/// In a busy pool the first task does it all. So until a second starts, it writes without counting.
/// It may then write beyond its results, and a chunk whose place lies there is put off.
class CountingTasks {
public:
    CountingTasks(const Compaction& job, Range inputs, std::size_t first_place)
        : job_(job), chunks_(job.load, inputs), first_place_(first_place) {}

    void work() {
        std::size_t summed = 0;
        std::size_t place = first_place_;
        const bool is_first = !started_.exchange(true);
        if (!is_first) {
            uncounted_end_ |= joined;
        }
        for (std::size_t chunk = chunks_.claim(); chunk < chunks_.count();
             chunk = chunks_.claim()) {
            const Range inputs = chunks_[chunk];
            const Range worst_case = {place, inputs.count * job_.load.most_each};
            if (is_first && reserve_if_alone(worst_case)) {
                place += chunks_.tell_results(summed++, job_.write_within(inputs, worst_case));
                uncounted_end_ &= joined;
                continue;
            }
            const std::size_t results = chunks_.tell_results(chunk, job_.count(inputs));
            for (; summed < chunk; ++summed) {
                place += results_of_another(summed);
            }
            put_off_[chunk] = place - first_place_ < (uncounted_end_ & ~joined);
            if (!put_off_[chunk] && results != 0) {
                job_.write(inputs, {place, results});
            }
        }
    }

    std::size_t finish() {
        std::size_t place = first_place_;
        for (std::size_t chunk = 0; chunk < chunks_.count(); place += chunks_.results(chunk++)) {
            if (put_off_[chunk] && chunks_.results(chunk) != 0) {
                job_.write(chunks_[chunk], {place, chunks_.results(chunk)});
            }
        }
        return place - first_place_;
    }

private:
    static constexpr std::size_t joined = ~(SIZE_MAX >> 1);

    bool reserve_if_alone(Range place) {
        std::size_t alone = 0;
        return uncounted_end_.compare_exchange_strong(alone, place.end() - first_place_);
    }

    /// A little at a time, since the other task is most often about to tell.
    std::size_t results_of_another(std::size_t chunk) {
        Range rest = chunks_[chunk];
        const std::size_t step = round_up(divide_up(rest.count, 16), cache_line);
        std::size_t results = 0;
        while (chunks_.results(chunk) == Chunks::unknown) {
            results += job_.count(rest.take(step));
            if (rest.count == 0) {
                return chunks_.tell_results(chunk, results);
            }
        }
        return chunks_.results(chunk);
    }

    const Compaction& job_;
    Chunks chunks_;
    std::size_t first_place_;
    std::atomic<bool> started_ = false;
    std::atomic<std::size_t> uncounted_end_ = 0; // How far the first task may write; and `joined`.
    bool put_off_[Chunks::most] = {};
};

/// Counting numbers costs as much as listing them. So a task lists its chunk where that would lie
/// if every input were kept, and whoever finds that nobody else is doing so closes the gaps.
class ListingTasks {
public:
    ListingTasks(const Compaction& job, Range inputs, std::size_t first_place)
        : job_(job), chunks_(job.load, inputs), first_place_(first_place), end_(first_place) {}

    void work() {
        for (std::size_t chunk = chunks_.claim(); chunk < chunks_.count();
             chunk = chunks_.claim()) {
            const Range inputs = chunks_[chunk];
            in_place_[chunk] = settled_ == chunk;
            const Range place = {in_place_[chunk] ? end_ : spare_place(chunk), inputs.count};
            chunks_.tell_results(chunk, job_.write_within(inputs, place));
            if (!closing_.exchange(true)) {
                close_gaps();
                closing_ = false;
            }
        }
    }

    std::size_t finish() {
        close_gaps();
        return end_ - first_place_;
    }

private:
    std::size_t spare_place(std::size_t chunk) const {
        return first_place_ + (chunks_[chunk].first - chunks_[0].first);
    }

    void close_gaps() {
        for (std::size_t chunk = settled_;
             chunk < chunks_.count() && chunks_.results(chunk) != Chunks::unknown;
             settled_ = ++chunk) {
            if (!in_place_[chunk]) {
                std::memmove(job_.numbers + end_, job_.numbers + spare_place(chunk),
                             chunks_.results(chunk) * sizeof *job_.numbers);
            }
            end_ += chunks_.results(chunk);
        }
    }

    const Compaction& job_;
    Chunks chunks_;
    std::size_t first_place_;
    std::atomic<bool> closing_ = false;
    std::atomic<std::size_t> settled_ = 0; // The chunks before this one lie in their places.
    std::size_t end_;                      // Of their results.
    bool in_place_[Chunks::most] = {};
};

template <class Sharing>
std::size_t share(const Compaction& job, Range inputs, std::size_t first_place) {
    Sharing sharing(job, inputs, first_place);
    Tasks(job.load.parallel, inputs.count, job.load.work_each).for_each([&](Range) {
        sharing.work();
    });
    return sharing.finish();
}

} // namespace

std::size_t write_in_order(const Compaction& job, Range inputs, Range place) noexcept {
    if (Tasks(job.load.parallel, inputs.count, job.load.work_each).count() == 1) {
        return job.write_within(inputs, place);
    }
    const auto write = job.numbers != nullptr ? share<ListingTasks> : share<CountingTasks>;
    std::size_t written = 0;
    for_each_piece(inputs, Chunks::most * Chunks::size_for(job.load),
                   [&](Range part) { written += write(job, part, place.first + written); });
    return written;
}

} // namespace frusta::detail
