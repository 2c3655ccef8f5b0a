#include "ops/sight/views.hpp"

#include <frusta/lines.hpp>

namespace frusta::test {
namespace {

std::vector<ScreenLine> polylines_of(const CalibratedCamera& camera, const std::vector<Vec3>& ends,
                                     const LineOptions& how = {}) {
    const Mesh mesh =
        Mesh::unindexed(Positions::interleaved_doubles(&ends[0].x, ends.size(), sizeof(Vec3)));
    std::vector<ScreenLine> lines(count_clipped_lines(camera, mesh, {}, how).value());
    REQUIRE(clip_lines(camera, mesh, {}, lines, how).value() == lines.size());
    return lines;
}

double distance_to(const ScreenLine& line, const Seen& point) {
    const ScreenVertex& a = line.vertices[0];
    const double dx = double{line.vertices[1].x} - a.x;
    const double dy = double{line.vertices[1].y} - a.y;
    const double along =
        ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy + 1e-30);
    const double t = std::clamp(along, 0.0, 1.0);
    return std::fmin(std::hypot(a.x + t * dx - point.x, a.y + t * dy - point.y),
                     HUGE_VAL); // Not NaN.
}

double distance_to_border(const View& view, const Seen& point) {
    const PinholeLens& lens = view.camera.lens();
    return std::min({std::abs(point.x + 0.5), std::abs(point.y + 0.5),
                     std::abs(lens.width - 0.5 - point.x), std::abs(lens.height - 0.5 - point.y)});
}

std::size_t polyline_count(const std::vector<ScreenLine>& lines) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const ScreenVertex& start = lines[i].vertices[0];
        const bool goes_on = i != 0 && lines[i - 1].vertices[1].x == start.x &&
                             lines[i - 1].vertices[1].y == start.y;
        count += goes_on ? 0 : 1;
    }
    return count;
}

const View& view_named(const std::string& name) {
    return *std::ranges::find(every_view(), name, &View::name);
}

TEST_CASE("polylines follow the visible part of each line, and nothing else") {
    Random random(1);
    for (const View& view : every_view()) {
        INFO(view.name);
        std::size_t chords = 0;
        for (std::size_t round = 0; round < repetitions(40); ++round) {
            INFO(round);
            const Vec3 through = view.any_point(random);
            const Vec3 along = any_vector(random, random.pick({1.0, 8.0, 20.0}));
            const Vec3 from = moved(through, -random.between(0, 1), along);
            const double tolerance = random.pick({0.25, 0.03, 2.0});
            const std::vector<ScreenLine> lines =
                polylines_of(view.camera, {from, moved(from, 1, along)}, {.tolerance = tolerance});
            chords += lines.size();

            constexpr std::size_t steps = 400;
            std::vector<Vec3> points;
            for (std::size_t i = 0; i <= steps; ++i) {
                points.push_back(moved(from, static_cast<double>(i) / steps, along));
            }
            const std::vector<Seen> seen = view.see(points);
            double worst = 0;
            std::size_t wrong = 0;
            std::size_t next = 0;
            for (std::size_t i = 0; i <= steps; ++i) {
                const auto t = static_cast<float>(static_cast<double>(i) / steps);
                while (next < lines.size() && lines[next].vertices[1].weights[1] < t) {
                    ++next;
                }
                const bool drawn = next < lines.size() && lines[next].vertices[0].weights[1] <= t;
                if (drawn && !std::isnan(seen[i].x)) {
                    worst = std::max(worst, distance_to(lines[next], seen[i]));
                }
                // Rounding decides at the very end, most of all where a lens folds.
                const bool is_at_end = drawn && lines[next].vertices[1].weights[1] - t < 1e-4f;
                const bool grazes = is_at_end || distance_to_border(view, seen[i]) < tolerance;
                wrong += drawn != seen[i].visible && !grazes ? 1U : 0U;
            }
            CHECK(worst <= tolerance);
            CHECK(wrong == 0);
            CHECK(polyline_count(lines) <= 4);
        }
        CHECK(chords != 0);
        CHECK(chords < 200 + 40 * repetitions(40));
    }
}

TEST_CASE("a line is broken at a panorama's seam, and reaches both its sides") {
    const CalibratedCamera camera = view_named("panorama").camera.with_pose({}).value();
    const std::vector<ScreenLine> lines = polylines_of(camera, {{1, 0, -2}, {-3, 0, -2}});
    REQUIRE(polyline_count(lines) == 2);
    const auto after = std::ranges::find_if(
        lines, [](const ScreenLine& line) { return line.vertices[0].x < 400; });
    CHECK(after[-1].vertices[1].x == close_to(799.5));
    CHECK(after->vertices[0].x == close_to(-0.5, 1e-3));
    CHECK(after->vertices[0].weights[1] == close_to(0.25));
    CHECK(after->vertices[0].depth == close_to(2));
}

TEST_CASE("a line is cut at both limits, and its own ends have the bits of project") {
    const CalibratedCamera camera = view_named("barrel").camera.with_pose({}).value();
    const std::vector<ScreenLine> cut = polylines_of(camera, {{0.3, 0, -1}, {0.3, 0, 9}});
    REQUIRE(polyline_count(cut) == 1);
    CHECK(cut.front().vertices[0].depth == close_to(1));
    CHECK(cut.front().vertices[0].weights[0] == close_to(0.8));
    CHECK(cut.back().vertices[1].inv_w == close_to(1 / 7.0));

    const View& view = view_named("whole fisheye");
    const std::vector<Vec3> ends = {{1.1, 2.2, 3.3}, {-4.4, 5.5, 0.6}};
    const std::vector<ScreenLine> whole = polylines_of(view.camera, ends);
    CHECK(whole.front().vertices[0].x == view.see(ends)[0].x);
    CHECK(whole.back().vertices[1].y == view.see(ends)[1].y);
}

TEST_CASE("a line that only dips into a narrow field is found") {
    const CalibratedCamera camera =
        CalibratedCamera::create(
            {.fx = 9000, .fy = 9000, .cx = 99, .cy = 99, .width = 200, .height = 200},
            Distortion::opencv({-3000, 0, 0, 0}))
            .value();
    CHECK(polyline_count(polylines_of(camera, {{-7, 0.1, 10}, {9, 0.1, 10}})) == 1);
}

TEST_CASE("lines through the camera, of no length or not finite do no harm") {
    const CalibratedCamera camera = view_named("fisheye").camera.with_pose({}).value();
    const std::vector<ScreenLine> lines = polylines_of(
        camera, {{0, 0, -1}, {0, 0, 1}, {}, {}, {NAN, 0, 1}, {0, 0, 1}, {0, 0, 2}, {0, 0, 2}});
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].vertices[0].x == 320);
    CHECK(lines[0].vertices[0].weights[1] == close_to(0.5));
    CHECK(lines[1].source == 3);
}

TEST_CASE("a guard band widens the image, and options that cannot be met are refused") {
    const CalibratedCamera camera = view_named("pinhole").camera.with_pose({}).value();
    const std::vector<ScreenLine> lines =
        polylines_of(camera, {{0, 0, 1}, {5, 0, 1}}, {.guard_band = 30});
    CHECK(lines.back().vertices[1].x == close_to(669.5));
    const float ends[] = {0, 0, 1, 0.1f, 0, 1};
    const Mesh mesh = Mesh::unindexed(Positions::packed(ends, 2));
    for (const double bad : {0.0, -1.0, double{NAN}, double{INFINITY}}) {
        CHECK(count_clipped_lines(camera, mesh, {}, {.tolerance = bad}).error() ==
              Error::invalid_tolerance);
    }
    CHECK(count_clipped_lines(camera, mesh, {}, {.depth_clamp = true}).error() ==
          Error::unsupported_format);
    CHECK(clip_lines(camera, mesh, {}, {}).error() == Error::output_too_small);
}

} // namespace
} // namespace frusta::test
