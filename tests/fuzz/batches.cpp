// Runs one batch call twice from the same bytes, on a SIMD backend and on the scalar reference.
// Errors, counts and outputs must agree bit for bit, and keep the guarantees that are cheap to
// check.
#include "trial.hpp"

#include <frusta/frusta.hpp>
#include <frusta/triangle_setup.hpp>

#include <cmath>
#include <cstdio>

namespace frusta::fuzz {
namespace {

template <class T>
const T& at(const Strided<T>& view, std::size_t i) {
    return *view.slice(i, 1).data();
}

void require_between(const Strided<float>& values, std::size_t i, double a, double b) {
    if (values.wanted()) {
        const double value = at(values, i);
        require((a <= value && value <= b) || (b <= value && value <= a),
                "a visible point is inside the viewport");
    }
}

template <class Outputs>
void require_inside(const Outputs& out, std::size_t i, const Viewport& viewport) {
    require_between(out.x, i, viewport.x, viewport.x + viewport.width);
    require_between(out.y, i, viewport.y, viewport.y + viewport.height);
    // A depth range may be too thin to hold any float, and then gets the nearest.
    const double float_step = std::abs(viewport.min_depth) * 0x1p-22 + 0x1p-149;
    if (std::abs(viewport.max_depth - viewport.min_depth) >= float_step) {
        require_between(out.depth, i, viewport.min_depth, viewport.max_depth);
    }
}

template <class T>
void note_all(Trial& t, const Result<T>& result) {
    if (t.succeeded(result)) {
        t.note_outputs();
    }
}

void note_projection(Trial& t, const Result<Summary>& summary, const ScreenPoints& out,
                     const Viewport& viewport) {
    if (!t.succeeded(summary)) {
        return;
    }
    t.note_outputs();
    t.note(summary->any * 256U + summary->all);
    Summary seen;
    for (std::size_t i = 0; i < out.flags.size(); ++i) {
        const std::uint8_t flags = at(out.flags, i);
        seen = merge(seen, {flags, flags});
        require(flags <= flag::invalid, "invalid is set alone");
        if (flags == 0) {
            require_inside(out, i, viewport);
        }
    }
    require(!out.flags.wanted() || seen == *summary, "the summary is that of the flags");
}

/// Calls `write(room)`, with room that is exact, ample or anything, and returns what it wrote.
template <class Write>
std::size_t write_counted(Trial& t, const Result<std::size_t>& needed, std::size_t ample,
                          Write write) {
    const std::size_t exact = t.succeeded(needed) ? *needed : 0;
    const std::size_t room = t.flip() ? ample : t.about(exact);
    const Result<std::size_t> written = write(room);
    if (!t.succeeded(written)) {
        return 0;
    }
    require(needed && *written == exact, "the sizing call is exact");
    t.note(exact);
    t.note_outputs(exact);
    return exact;
}

template <class Write>
void keep_indices(Trial& t, const Result<std::size_t>& needed, std::size_t total, Write write) {
    std::span<std::uint32_t> kept;
    const std::size_t count = write_counted(t, needed, total, [&](std::size_t room) {
        return write(kept = t.array<std::uint32_t>(room));
    });
    for (std::size_t i = 0; i < count; ++i) {
        require(kept[i] < total && (i == 0 || kept[i - 1] < kept[i]), "kept indices are in order");
        t.note(kept[i]);
    }
}

template <class Primitive, class Write>
void keep_primitives(Trial& t, const Result<std::size_t>& needed, std::size_t ample, Write write) {
    std::span<Primitive> out;
    const std::size_t count = write_counted(
        t, needed, ample, [&](std::size_t room) { return write(out = t.array<Primitive>(room)); });
    for (const Primitive& primitive : out.first(count)) {
        t.note(primitive.source);
        for (const ScreenVertex& v : primitive.vertices) {
            for (const float value :
                 {v.x, v.y, v.depth, v.inv_w, v.weights[0], v.weights[1], v.weights[2]}) {
                require(std::isfinite(value), "clipped primitives are finite");
                t.note_float(value);
            }
        }
    }
}

void project(Trial& t, const Projector& projector) {
    const Positions in = t.positions(t.count());
    const ScreenPoints out = t.screen_points(in.size());
    note_projection(t, projector.project(in, out), out, projector.viewport());
}

void instances(Trial& t, const Projector& projector) {
    constexpr decltype(&ModelMatrices::row_major_4x4) layouts[] = {
        ModelMatrices::column_major_4x4, ModelMatrices::row_major_4x4,
        ModelMatrices::column_major_3x4, ModelMatrices::row_major_3x4};
    const std::size_t layout = t.below(4);
    const Strided<const float> values = t.floats(t.below(20), layout < 2 ? 16 : 12);
    const ModelMatrices models =
        layouts[layout](values.data(), values.size(), values.stride_bytes());
    const Positions mesh = t.positions(t.below(40));
    const ScreenPoints out =
        t.flip() ? ScreenPoints{} : t.screen_points(mesh.size() * models.size());
    const Strided<Summary> summaries = t.output<Summary>(models.size());
    note_projection(t, project_instances(projector, mesh, models, out, summaries), out,
                    projector.viewport());
}

template <class Cloud>
void keep_visible(Trial& t, const Projector& projector, const Cloud& cloud,
                  const VisibleOptions& options) {
    VisiblePoints out;
    const std::size_t count = write_counted(
        t, count_visible(projector, cloud, options), cloud.size(), [&](std::size_t room) {
            return project_visible(projector, cloud, out = t.visible_points(room), options);
        });
    for (std::size_t i = 0; i < count && options.margin == 0; ++i) {
        require_inside(out, i, projector.viewport());
    }
}

void visible(Trial& t, const Projector& projector) {
    const Positions in = t.positions(t.count());
    keep_visible(t, projector, in, {t.number_or(0)});
}

void baked(Trial& t, const Projector& projector) {
    const Positions in = t.positions(t.count());
    const VisibleOptions options{t.number_or(0)};
    const Result<BakedStore> cloud = BakedStore::create(in);
    if (t.succeeded(cloud)) {
        const Result<std::size_t> plain = count_visible(projector, in, options);
        require(!plain || *plain == *count_visible(projector, *cloud, options),
                "baking changes no point's visibility");
        keep_visible(t, projector, *cloud, options);
    }
}

void rects(Trial& t, const Projector& projector) {
    const Boxes boxes = t.boxes(t.count());
    const ClipPoints sides = t.clip_points(boxes.size());
    const ScreenRects out{sides.x,
                          sides.y,
                          sides.z,
                          sides.w,
                          t.output<float>(boxes.size()),
                          t.output<std::uint8_t>(boxes.size())};
    note_all(t, project_boxes(projector, boxes, out));
}

Mesh any_mesh(Trial& t, std::size_t corners) {
    const std::size_t count = t.below(40);
    Mesh mesh = {t.positions(t.count())};
    mesh.indices = t.indices(t.about(count * corners), mesh.positions.size());
    if (t.flip()) {
        return mesh;
    }
    if (t.flip()) {
        const std::span<std::uint8_t> bytes = t.array<std::uint8_t>(count * corners);
        for (std::uint8_t& index : bytes) {
            index = t.rarely() ? UINT8_MAX
                               : static_cast<std::uint8_t>(t.byte() % (mesh.positions.size() | 1));
        }
        mesh.indices = bytes;
    }
    mesh.topology = t.enumerator<Topology>(4);
    mesh.primitive_restart = t.flip();
    mesh.indexed = !t.rarely();
    if (t.rarely()) {
        const std::int64_t small = static_cast<std::int64_t>(t.below(9)) - 4;
        mesh.base_vertex = small * (std::int64_t{1} << (t.flip() ? 0 : t.below(61)));
    }
    return mesh;
}

void set_up(Trial& t, const Projector& projector, const Mesh& mesh, std::span<float> scratch,
            const TriangleOptions& options) {
    TriangleArrays out;
    const auto write = [&](std::size_t room) {
        // Strides are rare here, since one of them takes every array off the SIMD path.
        const auto some = [&]<class T>(Strided<T>& view) {
            if (t.flip()) {
                view = t.rarely() ? t.output<T>(room) : Strided<T>(t.array<T>(room));
            }
        };
        for (CornerArrays& corner : out.corners) {
            for (Strided<float>* field : {&corner.x, &corner.y, &corner.depth, &corner.inv_w,
                                          &corner.weights[t.below(3)]}) {
                some(*field);
            }
        }
        some(out.source);
        some(out.front_facing);
        some(out.source_vertices[t.below(3)]);
        return setup_triangles(projector, mesh, scratch, out, options);
    };
    const std::size_t count =
        write_counted(t, count_clipped_triangles(projector, mesh, scratch, options),
                      mesh.triangle_count() * max_pieces_per_triangle, write);
    for (std::size_t i = 0; i < count; ++i) {
        for (const CornerArrays& corner : out.corners) {
            for (const Strided<float>& field : {corner.x, corner.y, corner.depth, corner.inv_w}) {
                t.note_float(field.wanted() ? at(field, i) : 0);
            }
        }
        require(!out.source.wanted() || mesh.triangle_vertices(at(out.source, i)).has_value(),
                "a source names a triangle");
    }
}

void primitives(Trial& t, const Projector& projector) {
    const std::size_t job = t.below(4);
    const Mesh mesh = any_mesh(t, job == 0 ? 2 : 3);
    const std::size_t count = job == 0 ? mesh.line_count() : mesh.triangle_count();
    const std::span<float> scratch = t.array<float>(t.about(scratch_size(mesh)));
    const TriangleOptions options{t.enumerator<Cull>(3), t.enumerator<Winding>(2), t.number_or(0)};
    if (job == 0) {
        const LineOptions band{options.guard_band};
        keep_primitives<ScreenLine>(
            t, count_clipped_lines(projector, mesh, scratch, band), count,
            [&](auto out) { return clip_lines(projector, mesh, scratch, out, band); });
    } else if (job == 1) {
        keep_indices(
            t, count_kept_triangles(projector, mesh, scratch, options), count,
            [&](auto kept) { return cull_triangles(projector, mesh, scratch, kept, options); });
    } else if (job == 2) {
        set_up(t, projector, mesh, scratch, options);
    } else {
        keep_primitives<ScreenTriangle>(
            t, count_clipped_triangles(projector, mesh, scratch, options),
            count * max_pieces_per_triangle,
            [&](auto out) { return clip_triangles(projector, mesh, scratch, out, options); });
    }
}

struct View {
    explicit View(Trial& t)
        : conventions(t.conventions()), matrix(t.matrix(conventions)), viewport(t.viewport()) {}

    Conventions conventions;
    Mat4 matrix;
    Viewport viewport;
};

template <void (*Job)(Trial&, const Projector&)>
void with_projector(Trial& t) {
    const View view(t);
    Result<Projector> projector =
        Projector::create(view.matrix, view.viewport, view.conventions, t.options());
    if (projector && t.rarely()) {
        projector = projector->with_model(t.matrix(view.conventions));
    }
    if (t.succeeded(projector)) {
        Job(t, *projector);
    }
}

void transforms(Trial& t) {
    const Mat4 matrix = t.matrix({});
    const Positions in = t.positions(t.count());
    const auto normalize = t.enumerator<Normalize>(2);
    const std::size_t job = t.below(4);
    if (job == 0) {
        note_all(t, transform_to_clip(matrix, in, t.clip_points(in.size()), t.options()));
    } else if (job == 1) {
        note_all(t, transform(matrix, in, t.points(in.size()), t.options()));
    } else {
        const auto call = job == 2 ? transform_directions : transform_normals;
        note_all(t, call(matrix, in, t.points(in.size()), normalize, t.options()));
    }
}

void unprojection(Trial& t) {
    const View view(t);
    const Result<Unprojector> back =
        Unprojector::create(view.matrix, view.viewport, view.conventions, t.options());
    if (!t.succeeded(back)) {
        return;
    }
    const Vec3 window = t.vec3();
    if (const Result<Vec3> point = back->unproject_point(window.x, window.y, window.z)) {
        require(std::isfinite(point->x) && std::isfinite(point->y) && std::isfinite(point->z),
                "an unprojected point is finite");
    }
    if (const Result<Ray> ray = back->pick_ray(window.x, window.y)) {
        const double length = std::hypot(ray->direction.x, ray->direction.y, ray->direction.z);
        require(std::abs(length - 1) < 1e-9 && ray->length >= 0, "a ray has a unit direction");
    }
    if (t.flip()) {
        const Positions in = t.positions(t.count());
        note_all(t, back->unproject(in, t.points(in.size())));
        return;
    }
    const std::size_t width = 1 + t.below(40);
    const Strided<const float> rows = t.floats(t.below(6), width);
    const DepthImage image{rows.data(), width, rows.size(),
                           rows.stride_bytes() == 0 ? 1 : rows.stride_bytes()};
    note_all(t, back->unproject_image(image, t.points(width * rows.size())));
}

void linear_depth(Trial& t) {
    const View view(t);
    const Result<LinearDepth> linear =
        LinearDepth::create(view.matrix, view.viewport, view.conventions, t.options());
    if (t.succeeded(linear)) {
        const Strided<const float> depths = t.floats(t.count());
        note_all(t, linear->distances(depths, t.output<float>(depths.size())));
    }
}

void culling(Trial& t) {
    const View view(t);
    const Result<Frustum> frustum = Frustum::create(view.matrix, view.conventions, t.options());
    if (!t.succeeded(frustum)) {
        return;
    }
    const auto run = [&](const auto& volumes) {
        if (t.flip()) {
            note_all(t, frustum->classify(volumes, t.output<Containment>(volumes.size())));
        } else {
            keep_indices(t, frustum->count_kept(volumes), volumes.size(),
                         [&](auto kept) { return frustum->cull(volumes, kept); });
        }
    };
    const std::size_t count = t.count();
    if (t.flip()) {
        run(t.boxes(count));
    } else if (t.flip()) {
        run(Spheres{t.positions(count), t.floats(t.about(count))});
    } else {
        const Strided<const float> values = t.floats(count, 4);
        run(Spheres::interleaved(values.data(), count, values.stride_bytes()));
    }
}

void pixels(Trial& t) {
    const std::size_t count = t.count();
    const Strided<const float> x = t.floats(count);
    const Strided<const float> y = t.floats(t.about(count));
    if (t.flip()) {
        const FixedPoint format{t.byte() % 28 - 1, t.byte() % 34 - 1};
        const SnappedPoints out{t.output<std::int32_t>(count), t.output<std::int32_t>(count),
                                t.output<std::uint8_t>(count)};
        note_all(t, snap(x, y, format, out, t.options()));
        return;
    }
    const auto side = [&] {
        const std::size_t digits = t.byte();
        return digits << (t.flip() ? t.below(64) : 0);
    };
    const PixelGrid grid{side(), side(), side()};
    const Pixels out{t.output<std::uint32_t>(count), t.output<std::uint32_t>(count),
                     t.output<std::uint32_t>(count)};
    if (t.succeeded(to_pixels(x, y, grid, out, t.options()))) {
        t.note_outputs();
        for (std::size_t i = 0; i < count; ++i) {
            require((!out.column.wanted() || at(out.column, i) < grid.width) &&
                        (!out.row.wanted() || at(out.row, i) < grid.height),
                    "a pixel is inside its grid");
        }
    }
}

void stores(Trial& t) {
    const Positions in = t.positions(t.count());
    Result<VertexStore> store =
        t.flip() ? VertexStore::create(in) : VertexStore::create_relative(in, t.vec3());
    if (t.succeeded(store)) {
        t.succeeded(store->resize(t.rarely() ? SIZE_MAX - t.byte() : t.count()));
        const std::size_t first = t.rarely() ? SIZE_MAX - t.byte() : t.count();
        const Positions more = t.positions(t.count());
        t.succeeded(t.flip() ? store->update(first, more)
                             : store->update_relative(first, more, t.vec3()));
    }
}

constexpr void (*jobs[])(Trial&) = {with_projector<project>,
                                    with_projector<instances>,
                                    with_projector<visible>,
                                    with_projector<baked>,
                                    with_projector<rects>,
                                    with_projector<primitives>,
                                    transforms,
                                    unprojection,
                                    linear_depth,
                                    culling,
                                    pixels,
                                    stores};

void compare_with_reference(Input input) {
    const std::span<const Backend> backends = available_backends();
    const std::size_t job = input.below(std::size(jobs));
    const Backend backend = backends[backends.size() - 1 - input.below(backends.size())];
    const bool fused = input.flip() && backend != Backend::sse2;
    const Arithmetic arithmetic = fused ? Arithmetic::fused : Arithmetic::unfused;

    const Streaming streaming = input.flip() ? Streaming::always : Streaming::never;

    Trial tested(input, {backend, arithmetic, streaming});
    Trial reference(input, {Backend::scalar, arithmetic});
    jobs[job](tested);
    jobs[job](reference);
    const bool same = tested.transcript() == reference.transcript();
    if (!same) {
        std::fprintf(stderr, "job %zu, %s, %s\n", job, name(backend), name(arithmetic));
    }
    require(same, "every backend equals the reference");
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    frusta::fuzz::compare_with_reference({bytes, size});
    return 0;
}
