#include "exec/delivery.hpp"

#include "base/attributes.hpp"
#include "exec/spill.hpp"
#include "exec/tasks.hpp"

namespace frusta::detail {
namespace {

Tasks tasks_for(const Workload& load) {
    return {load.parallel, load.inputs, load.work_each};
}

/// Whether a job needs nothing but to write, on this thread. Small calls notice every step more.
bool is_one_pass(const Workload& load, std::size_t room, Delivery to) {
    return to.form == Delivery::whole && room >= load.inputs * load.most_each &&
           tasks_for(load).count() == 1;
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
                                    const PieceReceiver& receiver, Pour pour) {
    const Workload& load = job.load;
    FRUSTA_CHECK(unless(room >= load.most_each, Error::output_too_small));
    Outlet outlet({0, room}, &receiver);
    Range inputs = {0, load.inputs};
    // Threads take what surely fits in a piece. If that is too little for them, this one goes on.
    const auto shared_step = [&] {
        const std::size_t step = std::min(inputs.count, outlet.rest().count / load.most_each);
        return Tasks(load.parallel, step, load.work_each).count() > 1 ? step : 0;
    };
    const std::size_t own_step = shared_step() != 0 ? Tasks::least_work / 4 : inputs.count;
    while (inputs.count != 0 && outlet.make_room(1)) {
        if (const std::size_t step = shared_step(); step != 0) {
            outlet.take(write_in_order(job, inputs.take(step), outlet.rest()));
        } else {
            pour(inputs.take(own_step), outlet);
        }
    }
    outlet.hand_over();
    return outlet.total();
}

} // namespace

Result<std::size_t> deliver(const Compaction& job, std::size_t room, Delivery to,
                            Pour pour) noexcept {
    if (to.form == Delivery::count_only) {
        return tasks_for(job.load).sum(job.count);
    }
    if (to.form == Delivery::in_pieces) {
        return write_in_pieces(job, room, *to.receiver, pour);
    }
    if (room < job.load.inputs * job.load.most_each) {
        return count_and_write(job, room);
    }
    return write_in_order(job, {0, job.load.inputs}, {0, room});
}

Result<std::size_t> deliver_poured(const Workload& load, decltype(Compaction::count) count,
                                   Pour pour, std::size_t room, Delivery to) noexcept {
    const auto write = [&](Range inputs, Range place) {
        Outlet outlet(place);
        pour(inputs, outlet);
        return outlet.total();
    };
    if (is_one_pass(load, room, to)) {
        return write({0, load.inputs}, {0, room});
    }
    return deliver({load, count, write}, room, to, pour);
}

Result<std::size_t> deliver_indices(const Workload& load, std::span<std::uint32_t> kept,
                                    Delivery to, Lister list) noexcept {
    FRUSTA_CHECK(check_span(kept));
    if (is_one_pass(load, kept.size(), to)) {
        return std::min(list({0, load.inputs}, kept), kept.size());
    }
    const auto count = [&](Range inputs) { return list(inputs, {}); };
    const auto write = [&](Range inputs, Range place) {
        return list(inputs, kept.subspan(place.first, place.count));
    };
    const auto pour = [&](Range inputs, Outlet& outlet) {
        alignas(cache_line) std::byte memory[2048];
        Spill spill(memory, sizeof(std::uint32_t));
        const Strided<std::uint32_t> numbers = spill.stand_in_for(Strided<std::uint32_t>(kept));
        const std::span spare(numbers.data(), numbers.size());
        spill.pour(inputs, outlet, write, [&](Range step, Range) { return list(step, spare); });
    };
    return deliver({load, count, write, kept.data()}, kept.size(), to, pour);
}

} // namespace frusta::detail
