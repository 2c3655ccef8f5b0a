#include "exec/compaction.hpp"

#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "exec/turns.hpp"

#include <cstring>

namespace frusta::detail {

std::size_t Compaction::count_all() const noexcept {
    return Tasks(parallel_, size_.inputs, size_.work_each).sum([&](Range inputs) {
        return count(inputs);
    });
}

Result<std::size_t> Compaction::write_all(std::size_t room) const noexcept {
    if (room / size_.most_each >= size_.inputs) {
        return write_with_room_for_all({0, size_.inputs}, {0, room});
    }
    return count_and_write(room);
}

// Nothing may be written until all is known to fit.
Result<std::size_t> Compaction::count_and_write(std::size_t room) const {
    const Tasks tasks(parallel_, size_.inputs, size_.work_each);
    std::size_t starts[Tasks::most + 1];
    tasks.run([&](std::size_t task, Range inputs) { starts[task + 1] = count(inputs); });
    starts[0] = 0;
    for (std::size_t task = 0; task < tasks.count(); ++task) {
        starts[task + 1] += starts[task];
    }
    FRUSTA_CHECK(unless(starts[tasks.count()] <= room, Error::output_too_small));
    tasks.run([&](std::size_t task, Range inputs) {
        if (starts[task + 1] != starts[task]) {
            write(inputs, {starts[task], starts[task + 1] - starts[task]});
        }
    });
    return starts[tasks.count()];
}

std::size_t Compaction::write_with_room_for_all(Range inputs, Range place) const {
    const Tasks tasks(parallel_, inputs.count, size_.work_each);
    if (tasks.count() == 1) {
        return write(inputs, place);
    }
    // Long enough to hide the handing on of a turn, and short enough to stay in a core's cache.
    constexpr std::size_t chunk_work = 16384;
    const std::size_t chunk_size =
        round_up(divide_up(chunk_work, std::max<std::size_t>(size_.work_each, 1)), cache_line);
    const std::size_t chunks = divide_up(inputs.count, chunk_size);
    Turns turns;
    turns.results = place.first;
    std::atomic<std::size_t> started = 0;
    tasks.for_each([&](Range) {
        started.fetch_add(1, std::memory_order_relaxed);
        while (true) {
            const Turn turn(turns);
            if (turn.chunk() >= chunks) {
                return;
            }
            const std::size_t done = turn.chunk() * chunk_size;
            const Range chunk = {inputs.first + done, std::min(chunk_size, inputs.count - done)};
            const Range spare = {place.first + done * size_.most_each,
                                 chunk.count * size_.most_each};
            // While the pool is busy with other work, nobody is waiting for this chunk's size.
            if (started.load(std::memory_order_relaxed) == 1 && turn.has_come()) {
                turn.pass(write(chunk, {turn.wait(), spare.count}));
            } else {
                write_in_turn(chunk, spare, turn);
            }
        }
    });
    return turns.results - place.first;
}

void Compaction::write_in_turn(Range inputs, Range /*spare*/, const Turn& turn) const {
    const std::size_t results = count(inputs);
    const std::size_t first = turn.wait();
    turn.pass(results);
    if (results != 0) {
        write(inputs, {first, results});
    }
}

void Listing::write_in_turn(Range inputs, Range spare, const Turn& turn) const {
    const std::size_t kept = write(inputs, spare);
    // The turn passes only after the move, as the next chunk may land where these numbers lay.
    std::memmove(out_.data() + turn.wait(), out_.data() + spare.first, kept * sizeof(out_[0]));
    turn.pass(kept);
}

Result<std::size_t> Compaction::write_in_pieces(std::size_t room,
                                                const PieceReceiver& receiver) const noexcept {
    FRUSTA_CHECK(unless(room >= size_.most_each, Error::output_too_small));
    // Fewer inputs than this are not worth a call of their own, so more are counted first.
    constexpr std::size_t least_step = 1024;
    std::size_t delivered = 0;
    std::size_t filled = 0;
    for (std::size_t next = 0; next < size_.inputs;) {
        const std::size_t left = size_.inputs - next;
        const std::size_t free = room - filled;
        const std::size_t surely_fit = std::min(left, free / size_.most_each);
        std::size_t step = free == 0 ? 0 : std::max(surely_fit, std::min(left, least_step));
        while (step > surely_fit && count({next, step}) > free) {
            step = std::max(step / 2, surely_fit);
        }
        if (step != 0) {
            filled += step == surely_fit ? write_with_room_for_all({next, step}, {filled, free})
                                         : write({next, step}, {filled, free});
            next += step;
        }
        if ((step == 0 || next == size_.inputs) && filled != 0) {
            delivered += filled;
            if (!receiver.receive(std::exchange(filled, 0))) {
                break;
            }
        }
    }
    return delivered;
}

} // namespace frusta::detail
