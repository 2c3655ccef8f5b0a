// Arguments of any form, which the descriptions of several families need.
#pragma once

#include "calls/trial.hpp"

namespace frusta::test {

template <class T>
const T& at(const Strided<T>& view, std::size_t i) {
    return *reinterpret_cast<const T*>(reinterpret_cast<const char*>(view.data()) +
                                       i * view.stride_bytes());
}

// ---- Cameras

Conventions any_conventions(Trial& t);
/// `usual`, or for a hostile trial a camera, a lens, a model matrix or none of them.
Mat4 any_matrix(Trial& t, const Mat4& usual, const Conventions& conventions = {});
Camera any_camera(Trial& t);
Projector any_projector(Trial& t, const Camera& camera);
Projector any_projector(Trial& t);
ConvexVolume any_volume(Trial& t);
CalibratedCamera any_real_camera(Trial& t, bool fisheye = false);

/// Every term, with a fold on one side, a pole and a horizon.
inline constexpr Distortion every_term =
    Distortion::opencv({-0.5, 0.115, 0.02, 0.01, 0, 0, 0, -0.0001, 0.001, 0, 0, 0.001, 0.2, 0.1});

/// Random lenses of OpenCV's models, made once, since finding a field takes longer than a trial.
const std::vector<CalibratedCamera>& lens_collection();
/// The same for the models beyond OpenCV's two.
const std::vector<CalibratedCamera>& wide_lens_collection();

// ---- Inputs

struct Vertices {
    bool doubles = true;
    bool last_is_zero = false; ///< For the calls to which that is good input.
};

Positions planar(Trial& t, std::size_t size, const Vertices& kind = {});
Positions interleaved(Trial& t, std::size_t size, std::size_t stride, const Vertices& kind = {});
Positions quantized(Trial& t, std::size_t size, Format format);
Positions doubles(Trial& t, std::size_t size);
Positions survey(Trial& t, std::size_t size);
Format any_small_format(Trial& t);
/// Any layout of any format, or a slice or a subset of one.
Positions any_positions(Trial& t, std::size_t size, const Vertices& kind = {});
Strided<const float> any_floats(Trial& t, std::size_t size);
/// Below `end`, and with `restarts` some of the largest value.
Indices any_indices(Trial& t, std::size_t size, std::size_t end, bool restarts = false);
/// Sets the first `components` integers of each row to numbers below `end`.
void fill_below(Trial& t, const Rows& rows, Format format, std::size_t components, std::size_t end);

/// Mostly near the identity. Some flatten. Among special values, some are zero or not affine.
ModelMatrices any_models(Trial& t, std::size_t size);
/// The same, or a subset of some.
ModelMatrices any_listed_models(Trial& t, std::size_t size);
/// `size` draws of `meshes`, a span of Positions or of Mesh: the whole list, or a subset of one.
template <class Meshes>
Draws any_draws(Trial& t, const Meshes& meshes, std::size_t size) {
    const bool whole = t.below(3) != 2;
    const std::size_t listed = whole ? size : 1 + size / 2;
    const Rows mesh_of = t.input(listed, Format::float32, 1, t.pick<std::size_t>({4, 12}));
    fill_below(t, mesh_of, Format::float32, 1, meshes.size());
    const Draws all = {meshes, mesh_of.view<const std::uint32_t>(),
                       any_listed_models(t, t.about(listed))};
    return whole ? all : all.subset(any_indices(t, size, listed));
}

/// About `t.count` pixels.
PixelGrid any_image_size(Trial& t);

// ---- Outputs

/// Arrays, side by side in one buffer, or each its own way.
ClipPoints float_outputs(Trial& t, std::size_t size, bool with_w);
Points point_outputs(Trial& t, std::size_t size);
Points packed_outputs(Trial& t, std::size_t size);
DoublePoints double_outputs(Trial& t, std::size_t size);
ScreenPoints screen_outputs(Trial& t, std::size_t size, bool may_have_w = true);
VisiblePoints visible_outputs(Trial& t, std::size_t size);

/// Calls `body(out)` with floats, or with doubles in a wide variant.
template <class Body>
void to_points(Trial& t, std::size_t size, Body body) {
    t.is_wide() ? body(double_outputs(t, size)) : body(point_outputs(t, size));
}

inline std::span<std::uint32_t> words_of_scratch(Trial& t, std::size_t size) {
    return {reinterpret_cast<std::uint32_t*>(t.scratch(size).data()), size};
}

/// Calls `sort_by_depth` on `total` things, with `words` of scratch.
template <class Things, class How>
void sort_things(Trial& t, const Projector& projector, const Things& things, std::size_t total,
                 std::size_t words, const How& how) {
    const std::span<std::uint32_t> scratch = words_of_scratch(t, t.about(words));
    const std::span<std::uint32_t> room =
        words_of_scratch(t, total); // It is written beyond `seen`.
    const std::size_t seen = SHARED(sort_by_depth(projector, things, scratch, room, how));
    const std::span<std::uint32_t> order = t.array<std::uint32_t>(t.about(seen));
    CALL(Call::listing, sort_by_depth(projector, things, scratch, order, how));
}

/// `Trial::list`, for indices below `total` that `forms` write to `kept`, in order or not.
void list_indices(Trial& t, std::size_t total, std::span<std::uint32_t>& kept, const Forms& forms,
                  bool ascending = true);

} // namespace frusta::test
