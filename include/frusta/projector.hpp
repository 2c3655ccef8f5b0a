// The main job: positions to window coordinates.
#pragma once

#include <frusta/conventions.hpp>
#include <frusta/detail/prepared.hpp>
#include <frusta/flags.hpp>
#include <frusta/interop.hpp>
#include <frusta/mat4.hpp>
#include <frusta/model_matrices.hpp>
#include <frusta/options.hpp>
#include <frusta/plane.hpp>
#include <frusta/points.hpp>
#include <frusta/positions.hpp>
#include <frusta/viewport.hpp>

#include <array>
#include <optional>

namespace frusta {

namespace detail {

/// What the calls that cull and measure take from a camera.
struct PreparedView {
    Volume volume;
    std::array<Plane, 6> planes;
    Vec3 origin_of_doubles;  ///< At the camera, so that bounds in doubles stay sharp there.
    Viewpoint viewpoints[2]; ///< For bounds in floats, and in doubles.
    Error fault;             ///< Why there is no viewpoint.
};

} // namespace detail

/// A matrix and a viewport, checked and bound to a backend. Immutable, cheap to copy, and safe to
/// share between threads.
class Projector {
public:
    /// `matrix` takes positions to clip space, and `conventions` describe it.
    FRUSTA_API static Result<Projector> create(const Mat4& matrix, const Viewport& viewport,
                                               const Conventions& conventions,
                                               const Options& options = {}) noexcept;

    /// The same bits as `create(matrix() * model, ...)`, for less work. Only `screen_sizes` and
    /// `cull_by_size` tell the two apart: this way, they see a model's uneven scale.
    FRUSTA_API Result<Projector> with_model(const Mat4& model) const noexcept;

    /// The same for a matrix as engines hold it: GLM's, Eigen's or DirectXMath's.
    template <detail::KnownMatrix Matrix>
    Result<Projector> with_model(const Matrix& model) const noexcept {
        return with_model(to_mat4(model));
    }

    /// The same for one of a buffer of floats. An `index` past the end is
    /// `Error::index_out_of_range`.
    FRUSTA_API Result<Projector> with_model(const ModelMatrices& models,
                                            std::size_t index) const noexcept;

    /// Writes one screen point for each position. Without `out.flags` the summary is
    /// `Summary::unknown()`.
    FRUSTA_API Result<Summary> project(const Positions& positions,
                                       const ScreenPoints& out) const noexcept;

    /// As it was given, times any model.
    const Mat4& matrix() const noexcept { return matrix_; }
    /// As they were given.
    const Viewport& viewport() const noexcept { return viewport_; }
    const Conventions& conventions() const noexcept { return conventions_; }

    /// What was chosen: never `automatic` or `fastest`.
    const Options& options() const noexcept { return options_; }
    Backend backend() const noexcept { return options_.backend; }
    Arithmetic arithmetic() const noexcept { return options_.arithmetic; }

    /// Not part of the API.
    const detail::Projection& internal_projection() const noexcept { return projection_; }
    const detail::ProjectKernels& internal_kernels() const noexcept { return *kernels_; }
    const Mat4& internal_world_matrix() const noexcept { return world_matrix_; }
    const std::optional<detail::PreparedView>& internal_view() const noexcept { return view_; }
    /// Not part of the API: `camera.with_model(model)`, but for the rows of its projection.
    Projector(detail::Internal, const Projector& camera, const Mat4& model) noexcept;
    /// Becomes `camera.with_model(model)`, or on an error stays as it is.
    Error internal_assign(const Projector& camera, const Mat4& model) noexcept;

private:
    Projector() noexcept = default;

    detail::Projection projection_ = {};
    const detail::ProjectKernels* kernels_ = nullptr; // Looked up once, for small calls.
    Options options_;
    Mat4 matrix_;
    Mat4 world_matrix_; // Before any model. A product cannot tell an uneven scale from a lens.
    Viewport viewport_;
    Conventions conventions_;
    // Not after `with_model`, which is called for every draw and seldom leads to a cull.
    std::optional<detail::PreparedView> view_;
};

} // namespace frusta
