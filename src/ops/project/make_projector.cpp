// Making a projector: once for a camera, and then cheaply for each model.
#include <frusta/projector.hpp>

#include "exec/matrix_list.hpp"
#include "kernels/dispatch.hpp"
#include "kernels/project/table.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"
#include "ops/culling/viewpoint.hpp"

namespace frusta {

using namespace detail;

Result<Projector> Projector::create(const Mat4& matrix, const Viewport& viewport,
                                    const Conventions& conventions,
                                    const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    Projector projector;
    projector.options_ = *resolved;
    projector.kernels_ = &kernels_for<ProjectKernels>(*resolved);
    projector.matrix_ = projector.world_matrix_ = matrix;
    projector.viewport_ = viewport;
    projector.conventions_ = conventions;
    FRUSTA_CHECK(set_viewport(viewport, conventions, projector.projection_));
    FRUSTA_CHECK(
        unless(set_matrix(matrix, conversion_of(viewport, conventions), projector.projection_),
               Error::non_finite_matrix));
    projector.view_ = prepare_view(projector);
    return projector;
}

Error Projector::internal_assign(const Projector& camera, const Mat4& model) noexcept {
    const Mat4 matrix = camera.matrix_ * model;
    Projection projection = camera.projection_;
    FRUSTA_CHECK(
        unless(set_matrix(matrix, conversion_of(camera.viewport_, camera.conventions_), projection),
               Error::non_finite_matrix));
    kernels_ = camera.kernels_;
    options_ = camera.options_;
    world_matrix_ = camera.world_matrix_;
    viewport_ = camera.viewport_;
    conventions_ = camera.conventions_;
    matrix_ = matrix;
    projection_ = projection;
    view_.reset();
    return Error::none;
}

Projector::Projector(Internal, const Projector& camera, const Mat4& model) noexcept
    : projection_(camera.projection_), kernels_(camera.kernels_), options_(camera.options_),
      matrix_(camera.matrix_ * model), world_matrix_(camera.world_matrix_),
      viewport_(camera.viewport_), conventions_(camera.conventions_) {}

Result<Projector> Projector::with_model(const Mat4& model) const noexcept {
    Result<Projector> moved(std::in_place, Internal{}, *this, model);
    if (!set_matrix(moved->matrix_, conversion_of(viewport_, conventions_), moved->projection_)) {
        moved = Error::non_finite_matrix;
    }
    return moved;
}

Result<Projector> Projector::with_model(const ModelMatrices& models,
                                        std::size_t index) const noexcept {
    Mat4 model;
    FRUSTA_CHECK(read_model(models, index, model));
    return with_model(model);
}

} // namespace frusta
