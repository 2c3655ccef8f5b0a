// The calls on boxes, spheres, objects and meshlets.
#include "calls/arguments.hpp"

#include <cmath>

namespace frusta::test {
namespace {

using Kept = std::span<std::uint32_t>;

/// Mostly proper boxes. Otherwise any two sets of positions, which the kernels must survive.
Boxes any_boxes(Trial& t, const Vertices& kind = {}) {
    const std::size_t n = t.count;
    const std::size_t form = t.below(4);
    if (form == 3) {
        return {any_positions(t, n, kind), any_positions(t, t.about(n), kind)};
    }
    const float side = t.pick({0.2f, 0.0f, 2.0f});
    if (form == 0 && !t.hostile()) {
        std::span<float> planes[6];
        for (std::size_t k = 0; k < 6; ++k) {
            planes[k] = {t.input(n, Format::float32, 1).at<float>(), n};
            for (std::size_t i = 0; i < n && k >= 3; ++i) {
                planes[k][i] = planes[k - 3][i] + side;
            }
        }
        return {Positions::planar(planes[0], planes[1], planes[2]),
                Positions::planar(planes[3], planes[4], planes[5])};
    }
    const Rows rows = t.input(n, Format::float32, 6, t.pick<std::size_t>({24, 24, 40}));
    for (std::size_t i = 0, end = t.one_in(3) ? 0 : 3 * rows.usable; i < end; ++i) {
        float* const low = rows.at<float>(i / 3) + i % 3;
        low[3] = low[0] + side * (1 + t.random.signed_unit());
    }
    return Boxes::interleaved(rows.at<float>(), n, rows.stride);
}

/// From -`limit` to `limit`.
Strided<const float> small_floats(Trial& t, float limit) {
    const Rows rows = t.input(t.about(t.count), Format::float32, 1, t.pick<std::size_t>({4, 12}));
    for (std::size_t i = 0, end = t.one_in(3) ? 0 : rows.usable; i < end; ++i) {
        *rows.at<float>(i) *= limit / 8;
    }
    return rows.view<float>();
}

Spheres any_spheres(Trial& t) {
    if (!t.one_in(2)) {
        return {any_positions(t, t.count), small_floats(t, 0.5f)};
    }
    const Rows rows = t.input(t.count, Format::float32, 4, t.pick<std::size_t>({16, 28}));
    return Spheres::interleaved(rows.at<float>(), t.count, rows.stride);
}

Objects any_objects(Trial& t, bool spheres) {
    const ModelMatrices models = any_listed_models(t, t.about(t.count));
    const Objects all = spheres ? Objects(any_spheres(t), models) : Objects(any_boxes(t), models);
    return t.below(4) != 3 ? all : all.subset(any_indices(t, t.count, t.count));
}

/// Calls `body` with objects, and then with their bounds alone.
template <class Body>
void with_and_without_models(Trial& t, Body body) {
    const Objects objects = any_objects(t, t.flip());
    body(objects);
    objects.has_spheres() ? body(objects.spheres()) : body(objects.boxes());
}

template <class Volume, class Elements>
void cull_and_classify(Trial& t, const Volume& volume, const Elements& elements) {
    Kept kept;
    list_indices(t, t.count, kept, FORMS(volume.count_kept, volume.cull, kept, elements));
    const Strided<Containment> classes = t.output<Containment>(t.count);
    SHARED(volume.classify(elements, classes));
}

template <class Bounds>
void against_either_volume(Trial& t, const Bounds& bounds) {
    if (t.flip()) {
        return cull_and_classify(t, any_volume(t), bounds);
    }
    const Camera camera = any_camera(t);
    cull_and_classify(t, SERIAL(Frustum::create(camera.matrix, camera.conventions, t.options)),
                      bounds);
}

void cull_bounds(Trial& t) {
    t.is("boxes") ? against_either_volume(t, any_boxes(t))
                  : against_either_volume(t, any_spheres(t));
}

void cull_points(Trial& t) {
    const Positions points = any_positions(t, t.count);
    cull_and_classify(t, any_volume(t), points);
}

void box_of_points(Trial& t) {
    const Positions points = any_positions(t, t.count);
    const Box box = SHARED(bounds_of(points, t.options));
    for (const double end : {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}) {
        t.note(std::bit_cast<std::uint64_t>(end));
    }
}

void objects_in_view(Trial& t) {
    const ConvexVolume volume = any_volume(t);
    const Objects objects = any_objects(t, t.flip());
    Kept kept;
    list_indices(t, t.count, kept, FORMS(count_kept_objects, cull_objects, kept, volume, objects));
}

void masks_of_views(Trial& t) {
    std::vector<ConvexVolume> views = {any_volume(t), any_volume(t), any_volume(t)};
    const ConvexVolume other = views[0];
    views.resize(t.hostile() ? t.below(max_views + 2) : t.pick<std::size_t>({5, 1, 3}), other);
    with_and_without_models(t, [&](const auto& bounds) {
        const Strided<std::uint32_t> masks = t.output<std::uint32_t>(t.count);
        SHARED(view_masks(views, bounds, masks));
    });
}

void baked_bounds(Trial& t) {
    const std::vector<ConvexVolume> views = {any_volume(t), any_volume(t)};
    const auto bake = [&](const auto& bounds) {
        return ALLOCATING(BakedBoxes::create(bounds, {}, t.options));
    };
    const BakedBoxes baked =
        t.is("baked_boxes") ? bake(any_boxes(t)) : bake(any_objects(t, t.flip()));
    // Threads take far more boxes than these, and have a test of their own.
    const Kept room = words_of_scratch(t, baked.size());
    const std::size_t seen = CALL(Call::timed, views[0].cull(baked, room));
    Kept kept = t.array<std::uint32_t>(t.about(seen));
    CALL(Call::listing, views[0].cull(baked, kept));
    const Kept more_room = words_of_scratch(t, baked.size());
    const std::size_t any = SERIAL(view_masks(views, baked, room, more_room));
    kept = t.array<std::uint32_t>(t.about(any));
    const Kept masks = t.array<std::uint32_t>(t.about(any));
    CALL(Call::listing, view_masks(views, baked, kept, masks));
}

void things_in_order(Trial& t) {
    const Projector projector = any_projector(t);
    const SortOptions how = {t.flip(), t.mostly(t.pick({0.0, 150.0}))};
    const auto sort = [&](const auto& things) {
        sort_things(t, projector, things, t.count, sort_scratch_size(t.count), how);
    };
    t.is("sort_points") ? sort(any_positions(t, t.count)) : with_and_without_models(t, sort);
}

void world_bounds(Trial& t) {
    const Objects objects = any_objects(t, t.flip());
    if (t.is("world_boxes")) {
        WorldBoxes out;
        if (t.flip()) {
            out = {point_outputs(t, t.count), point_outputs(t, t.count)};
        } else {
            const Rows rows = t.output_rows(t.count, 24, t.one_in(4) ? 32 : 24, Holds::floats);
            out = WorldBoxes::interleaved(rows.at<float>(), t.count, rows.stride);
        }
        return SHARED(world_boxes(objects, out, t.options));
    }
    const ClipPoints out = float_outputs(t, t.count, !t.one_in(4));
    SHARED(world_spheres(objects, {{out.x, out.y, out.z}, out.w}, t.options));
}

void large_bounds(Trial& t) {
    const Projector projector = any_projector(t);
    const double least = t.mostly(t.pick({8.0, 200.0, 50.0}));
    with_and_without_models(t, [&](const auto& bounds) {
        Kept kept;
        list_indices(t, t.count, kept,
                     FORMS(count_kept_by_size, cull_by_size, kept, projector, bounds, least));
    });
}

void measures(Trial& t) {
    const Projector projector = any_projector(t);
    with_and_without_models(t, [&](const auto& bounds) {
        const Strided<float> out = t.output<float>(t.count);
        t.is("screen_sizes") ? SHARED(screen_sizes(projector, bounds, out))
                             : SHARED(nearest_w(projector, bounds, out));
        for (std::size_t i = 0; i < t.to_check(out.size()); ++i) {
            t.require(!std::isnan(at(out, i)), "a size or a nearest w is never NaN");
        }
    });
}

void meshlets_in_view(Trial& t) {
    const Projector projector = any_projector(t);
    const Meshlets meshlets = {any_spheres(t), any_positions(t, t.about(t.count)),
                               small_floats(t, 1)};
    Kept kept;
    list_indices(t, t.count, kept,
                 FORMS(count_kept_meshlets, cull_meshlets, kept, projector, meshlets));
}

ScreenRects rect_outputs(Trial& t, std::size_t size) {
    const ClipPoints sides = float_outputs(t, size, true);
    return {sides.x,
            sides.y,
            sides.z,
            sides.w,
            t.output<float>(size, 4),
            t.output<std::uint8_t>(size, 4),
            t.output<float>(size, 4)};
}

ScreenRects rect_outputs(Trial& t) {
    return rect_outputs(t, t.count);
}

// [rects]
void rects(Trial& t) {
    const Projector projector = any_projector(t);
    const Boxes boxes = any_boxes(t, {.doubles = false});
    const ScreenRects out = rect_outputs(t);
    SHARED(project_boxes(projector, boxes, out));
}
// [/rects]

void object_rects(Trial& t) {
    const Projector projector = any_projector(t);
    const Objects objects = any_objects(t, t.is("sphere_rects"));
    const ScreenRects out = rect_outputs(t);
    SHARED(project_objects(projector, objects, out));
}

void rects_through_lens(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t);
    // A box is much work, and the kernels never see more than one at a time.
    const std::size_t n = t.setting.special_values ? t.count % 4 : t.count;
    const bool plain = t.flip();
    const Objects objects = any_objects(t, !plain && t.one_in(4));
    const ScreenRects out = rect_outputs(t, n);
    plain ? SHARED(project_boxes(camera, objects.boxes().slice(0, n), out))
          : SHARED(project_objects(camera, objects.slice(0, n), out));
    for (std::size_t i = 0; i < t.to_check(out.nearest_depth.size()); ++i) {
        t.require(std::isfinite(at(out.nearest_depth, i)), "a rectangle's depth is finite");
    }
}

void cull_through_lens(Trial& t) {
    const CalibratedCamera camera = any_real_camera(t);
    const ConvexVolume volume = SERIAL(ConvexVolume::of(camera));
    const std::size_t kind = t.below(4);
    if (kind == 3) {
        const Objects objects = any_objects(t, t.flip());
        Kept kept;
        list_indices(t, t.count, kept,
                     FORMS(count_kept_objects, cull_objects, kept, volume, objects));
    } else if (kind == 2) {
        cull_and_classify(t, volume, any_positions(t, t.count));
    } else {
        kind == 0 ? cull_and_classify(t, volume, any_boxes(t))
                  : cull_and_classify(t, volume, any_spheres(t));
    }
}

const Descriptions descriptions({
    {"boxes spheres", cull_bounds},
    {"cull_points", cull_points},
    {"bounds_of", box_of_points},
    {"cull_objects", objects_in_view, fewer, weighing(8)},
    {"view_masks", masks_of_views, fewer, weighing(4)},
    {"baked_boxes baked_objects", baked_bounds, fewer, weighing(8)},
    {"sort_points sort_bounds", things_in_order, fewer},
    {"world_boxes world_spheres", world_bounds, fewer, weighing(8)},
    {"screen_sizes nearest_w", measures, fewer},
    {"cull_by_size", large_bounds, fewer, weighing(4)},
    {"cull_meshlets", meshlets_in_view, fewer, weighing(4)},
    {"rects", rects, most, weighing(8)},
    {"distorted_rects", rects_through_lens, 4096, weighing(2048)},
    {"distorted_cull", cull_through_lens, fewer},
    {"object_rects sphere_rects", object_rects, fewer, weighing(8)},
});

} // namespace
} // namespace frusta::test
