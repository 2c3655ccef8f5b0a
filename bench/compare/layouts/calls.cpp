#include "calls.hpp"

#include "answers.hpp"

#include <frusta/instances.hpp>
#include <frusta/model.hpp>
#include <frusta/screen_rects.hpp>
#include <frusta/transform.hpp>
#include <frusta/triangles.hpp>
#include <frusta/unprojector.hpp>
#include <frusta/visible.hpp>

namespace bench {
namespace {

using frusta::Mat4;

/// A window that holds the geometry, so that its points serve as window coordinates too.
constexpr frusta::Viewport roomy_window = {-128, -128, 256, 256, -128, 128};

Mat4 from_roomy_window() {
    const Mat4 to_window = frusta::translation({0, 0, -128}) * frusta::scaling({128, -128, 256});
    return frusta::inverse(to_window * camera_matrix()).value();
}

/// A rotation is its own inverse transpose, and has no translation to leave out.
Mat4 turn() {
    return frusta::rotation({1, 2, 3}, 0.7).value();
}

Mat4 turn_and_move() {
    return frusta::translation({4, -5, 6}) * turn();
}

template <class T>
frusta::Strided<T> retyped(const frusta::Strided<float>& words) {
    if (!words.wanted()) {
        return {};
    }
    return {reinterpret_cast<T*>(words.data()), words.size(), words.stride_bytes()};
}

frusta::ScreenPoints screen_of(const CallArguments& a) {
    return {a.out[0], a.out[1], a.out[2], {}, retyped<std::uint8_t>(a.out[3])};
}

frusta::Points points_of(const CallArguments& a) {
    return {a.out[0], a.out[1], a.out[2]};
}

std::span<std::uint32_t> list_of(const CallArguments& a) {
    return {retyped<std::uint32_t>(a.out[0]).data(), a.out[0].size()};
}

/// For a call that writes `count` elements or fails.
template <class Call>
BoundCall writing(std::size_t count, Call call) {
    return [count, call] {
        call().value();
        return count;
    };
}

BoundCall bind_project(const CallArguments& a) {
    return writing(a.in.size(), [&a, projector = make_projector(a.options), out = screen_of(a)] {
        return projector.project(a.in, out);
    });
}

BoundCall bind_instances(const CallArguments& a) {
    const auto models = frusta::ModelMatrices::column_major_4x4(a.geometry.models.data(),
                                                                a.geometry.models.size() / 16);
    const frusta::ScreenPoints out = screen_of(a).slice(0, models.size() * vertices_in_instance);
    return writing(out.size(), [models, out, projector = make_projector(a.options),
                                mesh = a.in.slice(0, vertices_in_instance)] {
        return project_instances(projector, mesh, models, out);
    });
}

BoundCall bind_unproject(const CallArguments& a) {
    const auto back =
        frusta::Unprojector::create(camera_matrix(), roomy_window, conventions, a.options).value();
    return writing(a.in.size(),
                   [&a, back, out = points_of(a)] { return back.unproject(a.in, out); });
}

BoundCall bind_to_clip(const CallArguments& a) {
    const frusta::ClipPoints out = {a.out[0], a.out[1], a.out[2], a.out[3]};
    return writing(a.in.size(), [&a, matrix = camera_matrix(), out] {
        return transform_to_clip(matrix, a.in, out, a.options);
    });
}

BoundCall bind_transform(const CallArguments& a) {
    return writing(a.in.size(), [&a, matrix = turn_and_move(), out = points_of(a)] {
        return transform(matrix, a.in, out, a.options);
    });
}

BoundCall bind_directions(const CallArguments& a) {
    return writing(a.in.size(), [&a, matrix = turn_and_move(), out = points_of(a)] {
        return transform_directions(matrix, a.in, out, frusta::Normalize::no, a.options);
    });
}

BoundCall bind_normals(const CallArguments& a) {
    return writing(a.in.size(), [&a, matrix = turn_and_move(), out = points_of(a)] {
        return transform_normals(matrix, a.in, out, frusta::Normalize::yes, a.options);
    });
}

BoundCall bind_store(const CallArguments& a) {
    return writing(a.in.size(), [&a] { return a.store.update(a.in); });
}

BoundCall bind_visible(const CallArguments& a) {
    const frusta::VisiblePoints out = {
        a.out[0], a.out[1], a.out[2], {}, retyped<std::uint32_t>(a.out[3])};
    return [&a, projector = make_projector(a.options), out] {
        return project_visible(projector, a.in, out).value();
    };
}

template <class Volumes>
BoundCall bind_cull(const CallArguments& a, const Volumes& volumes) {
    const auto frustum = frusta::Frustum::of(make_projector(a.options)).value();
    return [frustum, volumes, kept = list_of(a)] { return frustum.cull(volumes, kept).value(); };
}

BoundCall bind_boxes(const CallArguments& a) {
    return bind_cull(a, frusta::Boxes{a.in, a.box_max});
}

BoundCall bind_spheres(const CallArguments& a) {
    return bind_cull(a, frusta::Spheres{a.in, a.geometry.radii});
}

BoundCall bind_rects(const CallArguments& a) {
    const frusta::Boxes boxes = {a.in, a.box_max};
    const frusta::ScreenRects out = {a.out[0], a.out[1], a.out[2], a.out[3]};
    return writing(a.in.size(), [projector = make_projector(a.options), boxes, out] {
        return project_boxes(projector, boxes, out);
    });
}

BoundCall bind_triangles(const CallArguments& a) {
    const frusta::Mesh mesh = {a.in, a.geometry.corners};
    return [&a, projector = make_projector(a.options), mesh, kept = list_of(a)] {
        return cull_triangles(projector, mesh, a.scratch, kept, {frusta::Cull::back}).value();
    };
}

} // namespace

std::vector<SweptCall> swept_calls() {
    using Out = OutputForm;
    using Kind = LoopKind;
    const std::vector four = {Out::planar, Out::packed, Out::in_struct, Out::xy};
    const std::vector five = {Out::planar, Out::packed, Out::in_struct, Out::xy, Out::flags};
    const std::vector two = {Out::planar, Out::packed};
    const std::vector one = {Out::planar};
    constexpr LastWord real = LastWord::coordinate;
    constexpr LastWord index = LastWord::index;
    const Mat4 window = viewport_matrix() * camera_matrix();
    return {
        {"project", Kind::divide, five, 3, real, window, answers::divided, bind_project},
        {"instances", Kind::instances, five, 3, real, window, answers::instances, bind_instances},
        {"unproject", Kind::divide, four, 3, real, from_roomy_window(), answers::divided,
         bind_unproject},
        {"to-clip", Kind::clip, four, 4, real, camera_matrix(), answers::multiplied, bind_to_clip},
        {"transform", Kind::affine, four, 3, real, turn_and_move(), answers::multiplied,
         bind_transform},
        {"directions", Kind::affine, four, 3, real, turn(), answers::multiplied, bind_directions},
        {"normals", Kind::unit_length, four, 3, real, turn(), answers::unit_length, bind_normals},
        {"store", Kind::copy, one, 3, real, Mat4::identity(), answers::multiplied, bind_store},
        {"visible", Kind::visible, four, 4, index, window, answers::visible, bind_visible},
        {"boxes", Kind::boxes, one, 1, index, window, answers::kept_boxes, bind_boxes},
        {"spheres", Kind::spheres, one, 1, index, window, answers::kept_spheres, bind_spheres},
        {"rects", Kind::rects, two, 4, real, window, answers::rects, bind_rects},
        {"triangles", Kind::triangles, one, 1, index, window, answers::kept_triangles,
         bind_triangles},
    };
}

} // namespace bench
