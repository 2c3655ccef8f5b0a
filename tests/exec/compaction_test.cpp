// The order of results under every schedule, with a job that can be stopped at each of its steps.
#include "exec/delivery.hpp"
#include "support/backends.hpp"
#include "support/point_clouds.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <functional>

namespace frusta::test {
namespace {

using namespace detail;
using Numbers = std::vector<std::uint32_t>;

/// So heavy that a chunk is the least, of 64 inputs.
constexpr std::size_t work_each = 4096;

/// Stretches where nothing, little and everything is kept.
bool is_kept(std::size_t input) {
    const std::size_t stretch = input / 100 % 3;
    return stretch == 2 || (stretch == 0 && input % 7 == 0);
}

Numbers kept_of(std::size_t inputs) {
    Numbers kept;
    for (std::uint32_t i = 0; i < inputs; ++i) {
        if (is_kept(i)) {
            kept.push_back(i);
        }
    }
    return kept;
}

/// The job calls `step()` around all that it does, and spoils all the room that it is given.
Numbers compacted(std::size_t inputs, bool as_list, const ParallelFor& parallel,
                  const std::function<void()>& step) {
    const auto list = [&](Range range, std::span<std::uint32_t> room) {
        step();
        std::ranges::fill(room, UINT32_MAX);
        std::size_t kept = 0;
        for (std::size_t i = range.first; i < range.end(); ++i) {
            if (is_kept(i) && kept++ < room.size()) {
                room[kept - 1] = static_cast<std::uint32_t>(i);
            }
        }
        step();
        return kept;
    };
    Numbers out(inputs);
    const auto count = [&](Range range) { return list(range, {}); };
    const auto write = [&](Range range, Range place) {
        return list(range, std::span(out).subspan(place.first, place.count));
    };
    const Workload load = {parallel, inputs, work_each};
    out.resize(as_list ? deliver_indices(load, out, Delivery::whole, list).value()
                       : deliver({load, count, write}, inputs, Delivery::whole).value());
    return out;
}

TEST_CASE("tasks may be stopped at any two steps while the others finish") {
    constexpr std::size_t inputs = 7 * 64 + 5;
    const Numbers expected = kept_of(inputs);
    std::function<void()> run_the_rest;
    auto loop = [&](std::size_t count, auto body) {
        std::size_t next = 0;
        run_the_rest = [&] {
            while (next < count) {
                body(next++);
            }
        };
        run_the_rest();
        run_the_rest = [] {};
    };
    for (const bool as_list : {false, true}) {
        for (std::size_t first = 0; first < 18; ++first) {
            for (std::size_t second = first + 1; second < first + 40; ++second) {
                INFO("list ", as_list, ", steps ", first, " and ", second);
                std::size_t steps = 0;
                const auto step = [&] {
                    if (const std::size_t now = steps++; now == first || now == second) {
                        run_the_rest();
                    }
                };
                CHECK(compacted(inputs, as_list, ParallelFor::from(loop, 2), step) == expected);
            }
        }
    }
}

// Under ThreadSanitizer, this also finds two tasks that write one element.
TEST_CASE("threads keep their results in order, through more chunks than one loop takes") {
    std::size_t loops = 0;
    auto on_threads = [&](std::size_t count, auto body) {
        ++loops;
        std::atomic<std::size_t> next = 0;
        const auto work = [&] {
            for (std::size_t i = next++; i < count; i = next++) {
                body(i);
            }
        };
        for (Thread& thread : std::array{Thread(work), Thread(work), Thread(work)}) {
            thread.join();
        }
    };
    constexpr std::size_t inputs = 70000;
    for (const bool as_list : {false, true}) {
        loops = 0;
        CHECK(compacted(inputs, as_list, ParallelFor::from(on_threads, 3),
                        [] { std::this_thread::yield(); }) == kept_of(inputs));
        CHECK(loops > 1);
    }
}

TEST_CASE("pieces of any size are full, and take about one pass") {
    constexpr std::size_t inputs = 60'000;
    // The second has long stretches of nothing, after which a hopeful step overflows.
    const auto in_bursts = [](std::size_t input) { return input % 20'000 > 17'000; };
    for (const auto keeps : {is_kept, +in_bursts}) {
        for (const std::size_t room : {1U, 37U, 512U, 2000U}) {
            std::size_t visited = 0;
            std::size_t steps = 0;
            const auto list = [&](Range range, std::span<std::uint32_t> out) {
                visited += range.count;
                ++steps;
                std::size_t kept = 0;
                for (std::size_t i = range.first; i < range.end(); ++i) {
                    if (keeps(i) && kept++ < out.size()) {
                        out[kept - 1] = static_cast<std::uint32_t>(i);
                    }
                }
                return kept;
            };
            Numbers piece(room);
            Numbers joined;
            const auto join = [&](std::size_t count) {
                CHECK(joined.size() % room == 0);
                joined.insert(joined.end(), piece.data(), piece.data() + count);
            };
            const ParallelFor alone = {};
            deliver_indices({alone, inputs}, piece, PieceReceiver(join), list).value();
            CHECK(visited < inputs * (keeps == is_kept ? 11 : 18) / 10);
            CHECK(steps < inputs / 400);
            Numbers whole(inputs);
            whole.resize(list({0, inputs}, whole));
            CHECK(joined == whole);
        }
    }
}

TEST_CASE("large pieces are shared between tasks, and keep their order") {
    Random random(5);
    const Cloud cloud = random_cloud(random, 200'000);
    std::size_t loops = 0;
    auto in_reverse = [&](std::size_t count, auto body) {
        for (++loops; count != 0;) {
            body(--count);
        }
    };
    const Projector shared =
        simple_camera().projector({.parallel = ParallelFor::from(in_reverse, 2)});
    Numbers piece(80'000);
    Numbers joined;
    const auto join = [&](std::size_t count) {
        joined.insert(joined.end(), piece.data(), piece.data() + count);
    };
    const auto never = [](std::size_t) { FAIL_CHECK("a piece needs room for one result"); };
    CHECK(project_visible_in_pieces(shared, cloud.positions(), {.index = {piece.data(), 0}}, never)
              .error() == Error::output_too_small);
    project_visible_in_pieces(shared, cloud.positions(), {.index = piece}, join).value();
    CHECK(loops != 0);
    CHECK(joined == PointList(simple_camera().projector(), cloud.positions()).index);
}

} // namespace
} // namespace frusta::test
