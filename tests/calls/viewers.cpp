// Drawing, hiding, selecting and baking points, and drawing triangles.
#include "calls/arguments.hpp"
#include "calls/meshes.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

/// Either kind of camera, and an image of its size.
struct Viewer {
    PixelGrid size;
    double width, height;
    std::optional<Projector> projector;
    std::optional<CalibratedCamera> real;
    PointImage image;

    explicit Viewer(Trial& t)
        : size(t.setting.image.width != 0 ? t.setting.image
                                          : PixelGrid{1 + t.count % 37, 3 + t.below(5)}),
          width(static_cast<double>(size.width)), height(static_cast<double>(size.height)) {
        if (t.below(4) == 3) {
            const CalibratedCamera whole = any_real_camera(t);
            real = SERIAL(whole.resized(width, height));
        } else {
            Camera view = any_camera(t);
            view.viewport = {t.mostly(0),
                             t.mostly(0),
                             t.mostly(width),
                             t.mostly(height),
                             t.mostly(t.pick({0.0, -2.0, 3.0})),
                             t.mostly(1)};
            projector = any_projector(t, view);
        }
        image = ALLOCATING(PointImage::create(size.width, size.height));
    }
    CameraRef camera() const { return real ? CameraRef(*real) : CameraRef(*projector); }

    void draw(Trial& t, const CloudRef& cloud, const DrawOptions& how, int kind) {
        SERIAL(image.clear(), Result<void>());
        CALL(kind, draw_points(camera(), cloud, image, how));
    }

    void read(Trial& t) const {
        const std::size_t pitch = t.about(size.width + (t.one_in(3) ? 2 : 0));
        const std::size_t room = (size.height - 1) * pitch + size.width;
        const ImageRows rows = {t.output<float>(room, 4), t.output<std::uint32_t>(room, 4), pitch};
        SERIAL(image.read(rows, t.options));
    }
};

DrawOptions any_draw_options(Trial& t, double side) {
    const std::size_t first_index = t.pick<std::size_t>({0, 0xF0000000});
    return {.first_index = t.rarely() ? UINT32_MAX - t.below(256) : first_index,
            .size_in_pixels = t.mostly(t.one_in(3) ? 2.5 : side),
            .size_in_world = t.mostly(t.pick({0.0, 1.5, 0.0, 0.05})),
            .max_size_in_pixels = t.mostly(t.one_in(2) ? 6 : 64)};
}

/// Makes the same choices for `job(cloud, baked)` with a cloud and its baked copy. The job returns
/// a hash of its results.
void baked_or_not(Trial& t, Borrowed<std::uint64_t, const CloudRef&, bool> job) {
    const Positions points = any_positions(t, t.count);
    const Choices start = t;
    const auto outcome = [&](const CloudRef& cloud, bool baked) {
        static_cast<Choices&>(t) = start;
        try {
            return job(cloud, baked);
        } catch (const Refused& refusal) {
            return static_cast<std::uint64_t>(refusal.error);
        }
    };
    const std::uint64_t plain = outcome(points, false);
    const BakedStore store = ALLOCATING(BakedStore::create(points, {}, t.options));
    t.require(outcome(store, true) == plain, "baking changes no result");
}

void drawing(Trial& t) {
    Viewer viewer(t);
    const DrawOptions how = any_draw_options(t, t.is("draw_3x3") ? 3 : 1);
    baked_or_not(t, [&](const CloudRef& cloud, bool) {
        viewer.draw(t, cloud, how, Call::threaded | Call::timed);
        viewer.read(t);
        return t.transcript.back().second;
    });
}

void drawing_less(Trial& t) {
    Viewer viewer(t);
    const Positions points = any_positions(t, t.count);
    const int timed = t.is("bake") ? Call::timed : 0;
    const BakedStore store =
        CALL(Call::allocating | timed, BakedStore::create(points, {}, t.options));
    DrawOptions how = any_draw_options(t, 1);
    how.points_per_pixel = t.any(t.pick({5.0, 0.7, 2.0}));
    viewer.draw(t, store, how, Call::threaded | Call::timed);
    viewer.read(t);
}

void hiding(Trial& t) {
    Viewer viewer(t);
    const DrawOptions drawn = any_draw_options(t, 1);
    const HiddenOptions how = {t.mostly(t.pick({0.5, 0.0})), t.mostly(t.pick({0.0, 0.01})),
                               t.hostile() ? t.below(70) : t.pick<std::size_t>({1, 0, 1})};
    baked_or_not(t, [&](const CloudRef& cloud, bool) {
        viewer.draw(t, cloud, drawn, Call::threaded);
        const Strided<Sight> out = t.output<Sight>(t.count, 4);
        SHARED(find_hidden(viewer.camera(), cloud, viewer.image, out, how));
        return t.transcript.back().second;
    });
}

/// Whether the image allocates the rays of the lens, when triangles are first drawn to it.
bool needs_rays(const CalibratedCamera& camera) {
    const Distortion& distortion = camera.distortion();
    return distortion.model() > DistortionModel::opencv ||
           camera.image_measure() == DepthMeasure::distance ||
           std::ranges::any_of(distortion.coefficients(), [](double k) { return k != 0; });
}

template <class Meshes>
void draw_and_weigh(Trial& t, Viewer& viewer, const Meshes& meshes, std::size_t scratch_floats) {
    const std::span<float> scratch = t.scratch(t.about(scratch_floats));
    const DrawTriangleOptions how = {t.pick({Cull::none, Cull::back, Cull::front}),
                                     t.pick({Winding::counter_clockwise, Winding::clockwise}),
                                     t.rarely() ? UINT32_MAX - t.below(256) : 9 * t.below(2)};
    const bool moves = viewer.real && viewer.real->moves();
    if (viewer.real && !moves && needs_rays(*viewer.real)) {
        ALLOCATING(draw_triangles(viewer.camera(), Mesh(), {}, viewer.image));
    }
    const int timed = t.is("triangle_weights") ? 0 : Call::timed;
    CALL(Call::threaded | timed | (moves ? Call::allocating : 0),
         draw_triangles(viewer.camera(), meshes, scratch, viewer.image, how));
    viewer.read(t);

    const std::size_t pitch = t.about(viewer.size.width + (t.one_in(3) ? 2 : 0));
    const std::size_t room = (viewer.size.height - 1) * pitch + viewer.size.width;
    WeightRows rows = {.triangle = t.output<std::uint32_t>(room, 4),
                       .draw = t.output<std::uint32_t>(room, 4),
                       .row_stride_pixels = pitch};
    for (std::size_t k = 0; k < 3; ++k) {
        rows.weights[k] = t.output<float>(room, 4);
        rows.vertices[k] = t.output<std::uint32_t>(room, 4);
    }
    SHARED(triangle_weights(viewer.camera(), meshes, viewer.image, rows, how.first_index));
}

void drawing_triangles(Trial& t) {
    Viewer viewer(t);
    const Mesh mesh = any_mesh(t, 3);
    if (!t.is("draw_triangle_lists")) {
        return draw_and_weigh(t, viewer, mesh, scratch_size(mesh));
    }
    const Mesh meshes[] = {mesh, Mesh::unindexed(any_positions(t, 6), Topology::strip)};
    const std::uint32_t mesh_of[] = {1, 0, 1, static_cast<std::uint32_t>(t.about(1))};
    const Draws draws = {meshes, mesh_of, any_models(t, t.about(std::size(mesh_of)))};
    draw_and_weigh(t, viewer, draws, std::max(scratch_size(meshes[0]), scratch_size(meshes[1])));
}

template <class... Where>
void select(Trial& t, const Where&... where) {
    baked_or_not(t, [&](const CloudRef& cloud, bool baked) {
        std::span<std::uint32_t> kept;
        list_indices(t, t.count, kept, FORMS(count_selected, select_points, kept, where..., cloud),
                     !baked);
        std::uint64_t in_any_order = 0;
        for (const std::uint32_t index : kept.first(t.to_check(kept.size()))) {
            in_any_order += Random(index).bits();
        }
        return in_any_order;
    });
}

void selecting(Trial& t) {
    if (t.is("select_volume")) {
        return select(t, any_volume(t));
    }
    const Viewer viewer(t);
    select(t, viewer.camera(),
           ScreenArea{t.any(0.15 * viewer.width), t.any(0.1 * viewer.height),
                      t.mostly(0.9 * viewer.width), t.mostly(0.8 * viewer.height)});
}

void lassoing(Trial& t) {
    const Viewer viewer(t);
    std::vector<ScreenCorner> corners(t.pick<std::size_t>({12, 3, 0, 1, 2, 5, 300}));
    for (auto& [x, y] : corners) {
        x = t.random.between(-0.2, 1.2) * viewer.width;
        y = t.random.between(-0.2, 1.2) * viewer.height;
    }
    if (!corners.empty()) {
        corners[0] = {t.any(corners[0].x), t.mostly(corners[0].y)};
    }
    select(t, viewer.camera(), Lasso(corners, t.pick({FillRule::even_odd, FillRule::nonzero})));
}

void picking(Trial& t) {
    const Viewer viewer(t);
    const Cursor cursor = {t.any(viewer.width / 2), t.any(viewer.height / 2), t.mostly(8),
                           t.pick({Prefer::nearest_cursor, Prefer::nearest_camera})};
    baked_or_not(t, [&](const CloudRef& cloud, bool) {
        const auto picked = SHARED(pick_point(viewer.camera(), cursor, cloud));
        t.note(picked.value_or(PickedPoint{PointImage::no_point}).index);
        return t.transcript.back().second;
    });
}

const Descriptions descriptions({
    {"draw draw_3x3", drawing},
    {"draw_detail bake", drawing_less},
    {.names = "draw_triangles draw_triangle_lists triangle_weights",
     .describe = drawing_triangles,
     .largest_timed = fewer,
     .takes_mesh = true},
    {"hidden", hiding},
    {"select_volume select_area", selecting},
    {"select_lasso", lassoing},
    {"pick", picking},
});

} // namespace
} // namespace frusta::test
