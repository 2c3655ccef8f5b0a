// Projection, transformation, and the way back.
#include "calls/arguments.hpp"

#include <algorithm>
#include <cmath>

namespace frusta::test {
namespace {

template <class Outputs>
void require_inside(Trial& t, const Outputs& out, std::size_t i, const Viewport& v) {
    const auto between = [&](const Strided<float>& values, double a, double b) {
        const double value = values.wanted() ? at(values, i) : a;
        return (a <= value && value <= b) || (b <= value && value <= a);
    };
    // A depth range may be too thin to hold any float, and then gets the nearest.
    const double float_step = std::abs(v.min_depth) * 0x1p-22 + 0x1p-149;
    t.require(between(out.x, v.x, v.x + v.width) && between(out.y, v.y, v.y + v.height) &&
                  (between(out.depth, v.min_depth, v.max_depth) ||
                   std::abs(v.max_depth - v.min_depth) < float_step),
              "a visible point is inside the viewport");
}

void check_flags(Trial& t, Summary summary, const ScreenPoints& out, const Projector& projector) {
    t.note(summary.any * 256U + summary.all);
    Summary seen;
    for (std::size_t i = 0; i < t.to_check(out.flags.size()); ++i) {
        const std::uint8_t flags = at(out.flags, i);
        seen = merge(seen, {flags, flags});
        t.require(flags <= flag::invalid, "invalid is set alone");
        if (flags == 0) {
            require_inside(t, out, i, projector.viewport());
        }
    }
    t.require(t.to_check(1) == 0 || !out.flags.wanted() || seen == summary,
              "the summary is that of the flags");
}

void project(Trial& t, const Projector& projector, const Positions& in, const ScreenPoints& out) {
    check_flags(t, SHARED(projector.project(in, out)), out, projector);
}

void arrays_to_arrays(Trial& t) {
    const std::size_t n = t.count;
    const Projector projector = any_projector(t);
    const Positions in = planar(t, n);
    project(t, projector, in,
            {t.array<float>(n), t.array<float>(n), t.array<float>(n),
             t.flip() ? t.array<float>(n) : Strided<float>{},
             t.is("flags") ? t.array<std::uint8_t>(n) : Strided<std::uint8_t>{}});
}

void from_interleaved(Trial& t) {
    const Projector projector = any_projector(t);
    const std::size_t wide = t.is("stride16") ? 16 : t.pick<std::size_t>({32, 44, 20});
    const Positions in = interleaved(t, t.count, t.is("packed") ? 12 : wide);
    if (t.is("packed") && !t.flip()) {
        const Points out = packed_outputs(t, t.count);
        return project(t, projector, in, {out.x, out.y, out.z});
    }
    project(t, projector, in, screen_outputs(t, t.count));
}

void from_small_formats(Trial& t) {
    const Projector projector = any_projector(t);
    const Format format = t.is("float16") && !t.one_in(2) ? Format::float16 : any_small_format(t);
    const Positions in = quantized(t, t.count, format);
    project(t, projector, in, screen_outputs(t, t.count));
}

void from_any_format(Trial& t) {
    const std::size_t n = t.count;
    const Projector projector = any_projector(t);
    Positions in;
    if (!t.is("subset")) {
        in = t.is("survey") ? survey(t, n) : doubles(t, n);
    } else {
        in = t.flip() ? any_positions(t, n) : planar(t, n + 1).subset(any_indices(t, n, n + 1));
    }
    project(t, projector, in, screen_outputs(t, n));
}

void instances(Trial& t, std::size_t vertices, std::size_t copies, bool packed) {
    const Projector projector = any_projector(t);
    const Positions mesh = any_positions(t, vertices);
    const ModelMatrices models = any_listed_models(t, copies);
    ScreenPoints out;
    if (packed) {
        const Points xyz = packed_outputs(t, copies * vertices);
        out = {xyz.x, xyz.y, xyz.z};
    } else if (!t.one_in(16)) {
        out = screen_outputs(t, copies * vertices);
    }
    const Strided<Summary> summaries = t.flip() ? t.output<Summary>(copies) : Strided<Summary>{};
    check_flags(t, SHARED(project_instances(projector, mesh, models, out, summaries)), out,
                projector);
}

/// Packed outputs are staged a few instances at a time, and the last run leaves spare lanes.
void usual_instances(Trial& t) {
    const bool packed = t.is("packed_instances");
    const std::size_t vertices = packed ? 37 : t.pick<std::size_t>({24, 20, 700});
    instances(t, vertices, (t.count + vertices - 1) / vertices, packed);
}

/// A tiny mesh has a kernel of its own, and a large one is split between tasks.
void extreme_instances(Trial& t) {
    const bool tiny = t.is("tiny_instances");
    const std::size_t few = ((tiny ? 3 : 1) + t.below(t.count > 70 ? 2 : 10)) % 10;
    instances(t, tiny ? few : t.count, tiny ? t.count : few, false);
}

template <class AnyCloud>
std::size_t keep_visible(Trial& t, const Projector& projector, const AnyCloud& cloud,
                         const VisibleOptions& how) {
    VisiblePoints out;
    const std::size_t kept =
        t.list(FORMS_WITH(how, count_visible, project_visible, out, projector, cloud), cloud.size(),
               1, [&](std::size_t room) { out = visible_outputs(t, room); });
    for (std::size_t i = 0; i < t.to_check(kept) && how.margin == 0; ++i) {
        require_inside(t, out, i, projector.viewport());
    }
    return kept;
}

void visible(Trial& t) {
    const Projector projector = any_projector(t);
    const Positions in = any_positions(t, t.count);
    keep_visible(t, projector, in, {t.mostly(t.pick({0.0, 0.0, 150.0}))});
}

void baked(Trial& t) {
    const Projector projector = any_projector(t);
    const Positions in = any_positions(t, t.count);
    const VisibleOptions how = {t.mostly(t.pick({0.0, 0.0, 150.0}))};
    const BakedStore store = ALLOCATING(BakedStore::create(in, {}, t.options));
    const std::size_t kept = keep_visible(t, projector, store, how);
    t.require(kept == SERIAL(count_visible(projector, in, how)), "baking changes no visibility");
}

Mat4 any_model(Trial& t) {
    Mat4 model = scaling({t.flip() ? -1.0 : 1.0, 1, 1});
    for (std::size_t i = 0; i < 12; ++i) {
        model(i % 3, i / 3) += t.random.between(-0.4, 0.4);
    }
    const std::size_t changed = t.below(12);
    model(changed % 3, changed / 3) += t.any(0);
    return t.one_in(8) ? any_matrix(t, model) : model;
}

void to_clip(Trial& t) {
    const Mat4 matrix = any_camera(t).matrix;
    const Positions in = any_positions(t, t.count);
    const ClipPoints out = float_outputs(t, t.count, !t.one_in(4));
    SHARED(transform_to_clip(matrix, in, out, t.options));
}

void vectors(Trial& t) {
    const Mat4 model = any_model(t);
    const Normalize normalize = t.pick({Normalize::yes, Normalize::no});
    const Positions in = any_positions(t, t.count, {.last_is_zero = !t.one_in(2)});
    const Points out = point_outputs(t, t.count);
    if (t.is("normals")) {
        SHARED(transform_normals(model, in, out, normalize, t.options));
    } else {
        SHARED(transform_directions(model, in, out, normalize, t.options));
    }
}

void moved(Trial& t) {
    const Mat4 model =
        translation({t.one_in(4) ? 5411730.7 : 0, 0, 0}) * any_model(t); // Far: in double.
    const Positions in = any_positions(t, t.count);
    to_points(t, t.count, [&](const auto& out) { SHARED(transform(model, in, out, t.options)); });
}

/// Under this lens, the way back is taken in double.
Mat4 deep_lens(const Conventions& conventions) {
    return orthographic({1, 1, -1e6, 1e6}, conventions).value();
}

Unprojector any_unprojector(Trial& t) {
    Camera camera = any_camera(t);
    if (t.below(5) == 4 && !t.hostile()) {
        camera.matrix = deep_lens(camera.conventions);
    }
    return SERIAL(
        Unprojector::create(camera.matrix, camera.viewport, camera.conventions, t.options));
}

LinearDepth any_linear_depth(Trial& t) {
    Camera camera = any_camera(t);
    const Conventions& c = camera.conventions;
    if (!t.hostile()) {
        camera.matrix = t.pick({simple_camera(c, infinity).matrix, simple_camera(c).matrix,
                                orthographic({1, 1, 0, 9}, c).value(), deep_lens(c)});
    }
    return SERIAL(LinearDepth::create(camera.matrix, camera.viewport, c, t.options));
}

void unproject_batches(Trial& t) {
    const Unprojector back = any_unprojector(t);
    if (t.is("unproject")) {
        const Positions window = any_positions(t, t.count);
        return to_points(t, t.count, [&](const auto& out) { SHARED(back.unproject(window, out)); });
    }
    const PixelGrid size = any_image_size(t);
    const Rows rows = t.input(t.about(size.height), Format::float32, size.width,
                              4 * size.width + t.pick<std::size_t>({0, 8}));
    const DepthImage image = {rows.at<float>(), size.width, rows.count,
                              std::max<std::size_t>(rows.stride, 1)}; // 0 would mean no gaps.
    to_points(t, size.width * rows.count,
              [&](const auto& out) { SHARED(back.unproject_image(image, out)); });
}

void distances(Trial& t) {
    const LinearDepth linear = any_linear_depth(t);
    const Strided<const float> depths = any_floats(t, t.count);
    const Strided<float> out = t.output<float>(t.count);
    SHARED(linear.distances(depths, out));
}

void in_place(Trial& t) {
    const std::size_t n = t.count;
    const Projector projector = any_projector(t);
    const LinearDepth linear = any_linear_depth(t);
    const Mat4 model = any_model(t);
    const Rows rows = t.input(n, Format::float32, 3, t.pick<std::size_t>({12, 16, 20, 32}));
    const Positions in = Positions::interleaved(rows.at<float>(), n, rows.stride);
    const Points out = Points::interleaved(rows.at<float>(), n, rows.stride);
    t.overwrites(rows, 3);
    SHARED(transform_normals(model, in, out, Normalize::yes, t.options));
    t.overwrites(rows, 3);
    SHARED(projector.project(in, {out.x, out.y, out.z}));
    t.overwrites(rows, 3);
    SHARED(transform(model, in, out, t.options));
    const Rows depths = t.input(n, Format::float32, 1);
    t.overwrites(depths, 1);
    SHARED(linear.distances(depths.view<float>(), depths.view<float>()));
}

void arrays_in_place(Trial& t) {
    const std::size_t n = t.count;
    const Projector projector = any_projector(t);
    const Mat4 model = any_model(t);
    const auto array = [&] { return t.input(n, Format::float32, 1); };
    const Rows arrays[] = {array(), array(), array()};
    const auto floats = [&](std::size_t axis) { return std::span(arrays[axis].at<float>(), n); };
    const Positions in = Positions::planar(floats(0), floats(1), floats(2));
    const auto overwrite = [&] {
        for (const Rows& each : arrays) {
            t.overwrites(each, 1);
        }
    };
    overwrite();
    SHARED(transform(model, in, {floats(0), floats(1), floats(2)}, t.options));
    overwrite();
    const ScreenPoints out = {floats(0), floats(1), floats(2), {}, t.output<std::uint8_t>(n, 4)};
    SHARED(projector.project(in, out));
}

void pixels(Trial& t) {
    const std::size_t n = t.count;
    const Strided<const float> x = any_floats(t, n);
    const Strided<const float> y = any_floats(t, n);
    if (t.is("snap")) {
        FixedPoint format = t.pick<FixedPoint>({{}, {23, 25}, {24, 30}, {0, 2}});
        if (t.hostile()) {
            format = {static_cast<int>(t.below(28)) - 1, static_cast<int>(t.below(34)) - 1};
        }
        const SnappedPoints out = {t.output<std::int32_t>(n, 4), t.output<std::int32_t>(n, 4),
                                   t.output<std::uint8_t>(n, 4)};
        SHARED(snap(x, y, format, out, t.options));
        return;
    }
    const auto side = [&] { return t.below(256) << (t.flip() ? t.below(64) : 0); };
    const PixelGrid grid = t.hostile() ? PixelGrid{side(), side(), side()}
                                       : t.pick<PixelGrid>({{5, 7}, {1, 1}, {4, 5, 0x3FFFFFF0}});
    const Pixels out = {t.output<std::uint32_t>(n, 4), t.output<std::uint32_t>(n, 4),
                        t.output<std::uint32_t>(n, 4)};
    SHARED(to_pixels(x, y, grid, out, t.options));
    for (std::size_t i = 0; i < t.to_check(out.size()); ++i) {
        t.require((!out.column.wanted() || at(out.column, i) < grid.width) &&
                      (!out.row.wanted() || at(out.row, i) < grid.height),
                  "a pixel is inside its grid");
    }
}

void one_point(Trial& t) {
    const Projector projector = any_projector(t);
    const Vec3 p = t.any({0.5, 0.25, t.random.between(2, 8)});
    const SinglePoint point =
        t.flip() ? p : SinglePoint(static_cast<float>(p.x), 0.25f, static_cast<float>(p.z));
    const ScreenPoint seen = SERIAL(Result(project_point(projector, point)));
    t.note_floats({seen.x, seen.y, seen.depth, seen.inv_w, static_cast<float>(seen.flags)});

    const Viewport& v = projector.viewport();
    const MarkerOptions how = {t.mostly(0)};
    for (const SinglePoint& marked : {point, SinglePoint(0, 0, 0.5), SinglePoint(90, 0, 0)}) {
        const ScreenMarker m = SERIAL(place_marker(projector, marked, how));
        t.note_floats({m.x, m.y, m.direction_x, m.direction_y});
        t.require(v.x <= m.x && m.x <= v.x + v.width && std::min(v.y, v.y + v.height) <= m.y &&
                      m.y <= std::max(v.y, v.y + v.height),
                  "a marker is in the viewport");
        t.require(std::abs(std::hypot(m.direction_x, m.direction_y) - 1) < 1e-6,
                  "a marker's direction has length 1");
    }
}

void one_pixel(Trial& t) {
    const Unprojector back = any_unprojector(t);
    const Vec3 window = t.any(Vec3{10, 20, 0.5});
    if (const auto point = ATTEMPT(back.unproject_point(window.x, window.y, window.z))) {
        t.require(std::isfinite(point->x) && std::isfinite(point->y) && std::isfinite(point->z),
                  "an unprojected point is finite");
    }
    if (const auto ray = ATTEMPT(back.pick_ray(window.x, window.y))) {
        const double length = std::hypot(ray->direction.x, ray->direction.y, ray->direction.z);
        t.require(std::abs(length - 1) < 1e-9 && ray->length >= 0, "a ray has a unit direction");
    }
    const LinearDepth linear = any_linear_depth(t);
    SERIAL(Result(linear.distance(window.z)));
}

void stores(Trial& t) {
    const std::size_t n = t.count;
    const Positions in = any_positions(t, n);
    const Positions wide = t.rarely() ? in : doubles(t, t.about(n));
    const Vec3 origin = t.any(Vec3{1, 2, 3});
    const auto place = [&](std::size_t usual) {
        return t.rarely() ? SIZE_MAX - t.below(256) : t.about(usual);
    };
    const std::size_t first = place(0);
    const std::size_t smaller = place(n / 2);
    ALLOCATING(ScreenStore::create(n));
    VertexStore store = t.flip() ? ALLOCATING(VertexStore::create_relative(wide, origin))
                                 : ALLOCATING(VertexStore::create(in));
    static_cast<void>(ATTEMPT(store.update(in)));
    static_cast<void>(ATTEMPT(store.update(first, in)));
    static_cast<void>(ATTEMPT(store.update_relative(first, wide, origin)));
    SERIAL(store.resize(smaller));
    ALLOCATING(store.reserve(n + 9));
    SERIAL(store.resize(n + 9));
}

// Only the blocks in view count as work, so a baked cloud needs more points to fill two tasks.
const Descriptions descriptions({
    {"planar flags", arrays_to_arrays},
    {"packed stride16 stride32", from_interleaved},
    {"float16 snorm16", from_small_formats},
    {"subset doubles survey", from_any_format},
    {"instances packed_instances", usual_instances},
    {"tiny_instances few_instances", extreme_instances, fewer},
    {"visible", visible},
    {.names = "baked", .describe = baked, .large_count = 280001},
    {"to_clip", to_clip},
    {"transform transform_wide", moved},
    {"normals directions", vectors},
    {"unproject unproject_image unproject_wide unproject_image_wide", unproject_batches},
    {"distances", distances},
    {"in_place", in_place, 0},
    {"arrays_in_place", arrays_in_place, 0},
    {"pixels snap", pixels},
    {"one_point", one_point, 0},
    {"one_pixel", one_pixel, 0, 0},
    {"stores", stores, 0},
});

} // namespace
} // namespace frusta::test
