#include "exec/delivery.hpp"

#include "base/attributes.hpp"
#include "exec/tasks.hpp"

#include <utility>

namespace frusta::detail {
namespace {

Tasks tasks_for(const Workload& load) {
    return {load.parallel, load.inputs, load.work_each};
}

// Nothing may be written until all is known to fit. Apart, so that its array takes no other's
// stack.
FRUSTA_NOINLINE Result<std::size_t> count_and_write(const Compaction& job, std::size_t room) {
    const Tasks tasks = tasks_for(job.load);
    std::size_t starts[Tasks::most + 1];
    tasks.run([&](std::size_t task, Range inputs) { starts[task + 1] = job.count(inputs); });
    starts[0] = 0;
    for (std::size_t task = 0; task < tasks.count(); ++task) {
        starts[task + 1] += starts[task];
    }
    FRUSTA_CHECK(unless(starts[tasks.count()] <= room, Error::output_too_small));
    tasks.run([&](std::size_t task, Range inputs) {
        if (starts[task + 1] != starts[task]) {
            job.write(inputs, {starts[task], starts[task + 1] - starts[task]});
        }
    });
    return starts[tasks.count()];
}

Result<std::size_t> write_in_pieces(const Compaction& job, std::size_t room,
                                    const PieceReceiver& receiver) {
    const Workload& load = job.load;
    FRUSTA_CHECK(unless(room >= load.most_each, Error::output_too_small));
    // Fewer inputs than this are not worth a call of their own, so more are counted first.
    constexpr std::size_t least_step = 1024;
    std::size_t delivered = 0;
    std::size_t filled = 0;
    for (std::size_t next = 0; next < load.inputs;) {
        const std::size_t left = load.inputs - next;
        const std::size_t free = room - filled;
        const std::size_t surely_fit = std::min(left, free / load.most_each);
        std::size_t step = free == 0 ? 0 : std::max(surely_fit, std::min(left, least_step));
        while (step > surely_fit && job.count({next, step}) > free) {
            step = std::max(step / 2, surely_fit);
        }
        if (step != 0) {
            filled += step == surely_fit ? write_in_order(job, {next, step}, {filled, free})
                                         : job.write_within({next, step}, {filled, free});
            next += step;
        }
        if ((step == 0 || next == load.inputs) && filled != 0) {
            delivered += filled;
            if (!receiver.receive(std::exchange(filled, 0))) {
                break;
            }
        }
    }
    return delivered;
}

} // namespace

Result<std::size_t> deliver(const Compaction& job, std::size_t room, Delivery to) noexcept {
    if (to.form == Delivery::count_only) {
        return tasks_for(job.load).sum(job.count);
    }
    if (to.form == Delivery::in_pieces) {
        return write_in_pieces(job, room, *to.receiver);
    }
    if (room / job.load.most_each < job.load.inputs) {
        return count_and_write(job, room);
    }
    return write_in_order(job, {0, job.load.inputs}, {0, room});
}

Result<std::size_t> deliver_indices(const Workload& load, std::span<std::uint32_t> kept,
                                    Delivery to, Lister list) noexcept {
    FRUSTA_CHECK(check_span(kept));
    const auto count = [&](Range inputs) { return list(inputs, {}); };
    const auto write = [&](Range inputs, Range place) {
        return list(inputs, kept.subspan(place.first, place.count));
    };
    return deliver({load, count, write, kept.data()}, kept.size(), to);
}

} // namespace frusta::detail
