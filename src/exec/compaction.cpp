#include "exec/compaction.hpp"

#include "base/checks.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {

std::size_t Compaction::count_all() const noexcept {
    return Tasks(parallel_, size_.inputs, size_.work_each).sum([&](Range inputs) {
        return count(inputs);
    });
}

Result<std::size_t> Compaction::write_all(std::size_t room) const noexcept {
    const Tasks tasks(parallel_, size_.inputs, size_.work_each);
    if (tasks.count() == 1 && room / size_.most_each >= size_.inputs) {
        return write({0, size_.inputs}, {0, room});
    }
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
    return write(inputs, place);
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
