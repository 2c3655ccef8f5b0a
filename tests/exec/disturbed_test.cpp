// The calls that compact, when their tasks are suspended and when their input changes under them.
#include "support/backends.hpp"
#include "support/scenes.hpp"
#include "support/suspending_loop.hpp"

#include <algorithm>
#include <functional>

namespace frusta::test {
namespace {

using Numbers = std::vector<std::uint32_t>;
using Room = std::span<std::uint32_t>;

// Enough for two tasks of any call.
constexpr std::size_t side = 258;
constexpr std::size_t points = side * side;
constexpr std::size_t triangles = 33000;
constexpr std::size_t worst_case = triangles * max_pieces_per_triangle;
constexpr std::uint32_t untouched = 0xABCDEF01;

struct Inputs {
    std::vector<float> xyz = std::vector<float>(3 * points);
    std::vector<float> depths = std::vector<float>(points);
    Numbers indices = Numbers(3 * triangles);
    /// Three in view, one beyond its side, and one behind the eye.
    Cloud corners = cloud_of({{0, 0, 5}, {1, 0, 5}, {0, 1, 5}, {9, 2, 5}, {0, 0, -5}});

    /// Puts one element in every `period` in view, and has some of those triangles cut.
    void show_one_in(std::size_t period) {
        for (std::size_t i = 0; i < points; ++i) {
            depths[i] = xyz[3 * i + 2] = i % period == 0 ? 5.0f : -5.0f;
        }
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const std::size_t corner = i % 87 == 2 ? 3 : i % 3;
            indices[i] = static_cast<std::uint32_t>(i / 3 % period == 0 ? corner : 4);
        }
    }
};

/// Writes a number for each result to the first `room` elements of `out`.
using Call = std::function<Result<std::size_t>(const Options&, Numbers& out, std::size_t room)>;

template <class List>
Call listing(List list) {
    return [=](const Options& options, Numbers& out, std::size_t room) {
        return list(simple_camera().projector(options), Room(out).first(room));
    };
}

/// For a call that writes records, each of which its `source` stands for.
template <class Record, class Clip>
Call clipping(Clip clip) {
    return [=](const Options& options, Numbers& out, std::size_t room) {
        std::vector<Record> records(out.size(), Record{.source = untouched});
        const Result<std::size_t> written =
            clip(simple_camera().projector(options), std::span(records).first(room));
        std::ranges::transform(records, out.begin(), &Record::source);
        return written;
    };
}

CalibratedCamera camera_like(const Projector& projector) {
    const PinholeLens lens = {129, 129, 128.5, 128.5, 0, side, side};
    return CalibratedCamera::create(lens, {}, {}, projector.options()).value();
}

void for_each_call(const Inputs& inputs, const std::function<void(const Call&)>& check) {
    const Positions cloud = Positions::packed(inputs.xyz.data(), points);
    const std::vector<float> radii(points, 1);
    const SensorDepth image = SensorDepth::of_floats(inputs.depths.data(), side, side);
    const Mesh mesh = {inputs.corners.positions(), inputs.indices};
    std::vector<float> scratch(scratch_size(mesh));
    using View = const Projector&;
    const std::pair<std::string, Call> calls[] = {
        {"project_visible", listing([&](View view, Room out) {
             return project_visible(view, cloud, {.index = out});
         })},
        {"calibrated project_visible", listing([&](View view, Room out) {
             return project_visible(camera_like(view), cloud, {.index = out});
         })},
        {"unproject_valid", listing([&](View view, Room out) {
             const DepthUnprojector sensor = DepthUnprojector::create(camera_like(view)).value();
             return sensor.unproject_valid(image, {.index = out});
         })},
        {"cull", listing([&](View view, Room out) {
             return Frustum::of(view).value().cull(Spheres{cloud, radii}, out);
         })},
        {"select_points", listing([&](View view, Room out) {
             return select_points(view, {0, 0, 800, 800}, cloud, out);
         })},
        {"cull_triangles",
         listing([&](View view, Room out) { return cull_triangles(view, mesh, scratch, out); })},
        {"setup_triangles", listing([&](View view, Room out) {
             return setup_triangles(view, mesh, scratch, {.source = out});
         })},
        {"clip_triangles", clipping<ScreenTriangle>([&](View view, auto out) {
             return clip_triangles(view, mesh, scratch, out);
         })},
        {"clip_lines", clipping<ScreenLine>([&](View view, auto out) {
             return clip_lines(view, mesh, scratch, out);
         })},
    };
    for (const auto& named : calls) {
        INFO(named.first);
        check(named.second);
    }
}

TEST_CASE("no call writes past its room when its input changes between a count and a write") {
    Inputs inputs;
    for_each_call(inputs, [&](const Call& call) {
        on_every_backend([&](Options options) {
            inputs.show_one_in(150);
            Numbers out(points);
            const std::size_t room = call(options, out, points).value();
            out.assign(points, untouched);
            std::size_t loops = 0;
            auto changing = [&](std::size_t count, auto body) {
                while (count != 0) {
                    body(--count);
                }
                inputs.show_one_in(1);
                ++loops;
            };
            options.parallel = ParallelFor::from(changing, 2);
            CHECK(call(options, out, room).value() <= room);
            CHECK(loops == 2);
            CHECK(std::ranges::equal(Room(out).subspan(room), Numbers(points - room, untouched)));
        });
    });
}

#ifdef FRUSTA_TEST_CAN_SUSPEND
TEST_CASE("every call that compacts ends, and in order, when each task is stopped in turn") {
    Inputs inputs;
    inputs.show_one_in(2);
    for_each_call(inputs, [&](const Call& call) {
        const auto results_with = [&](const Options& options) {
            Numbers out(worst_case);
            out.resize(call(options, out, worst_case).value());
            return out;
        };
        const Numbers expected = results_with({});
        SuspendingLoop loop;
        // A timer may miss a short task, so this goes on until some have not.
        for (std::size_t round = 0; round < 1000 && loop.suspensions() < 3; ++round) {
            CHECK(results_with({.parallel = ParallelFor::from(loop, 2)}) == expected);
        }
        CHECK(loop.suspensions() != 0);
    });
}
#endif

} // namespace
} // namespace frusta::test
