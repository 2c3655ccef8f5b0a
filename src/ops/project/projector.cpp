#include <frusta/projector.hpp>

#include "base/checks.hpp"
#include "exec/tasks.hpp"
#include "kernels/dispatch.hpp"
#include "math/mapping.hpp"
#include "math/standard_clip.hpp"
#include "ops/project/project.hpp"

namespace frusta {
namespace {

using namespace detail;

template <class T>
bool holds(std::size_t count, const Strided<T>& view, std::size_t stride = sizeof(T)) {
    return view.size() == count && view.stride_bytes() == stride && view.data() != nullptr;
}

// Floats, too few to stream or to share between threads, in a layout that has a loop of its own,
// need nothing of the pipeline but that loop. What passes these tests would pass every check.

bool is_small_job(const Buffer& buffer, const ScreenPoints& out) {
    const std::size_t count = buffer.count;
    return buffer.format == Format::float32 && !buffer.is_subset && buffer.fault == Error::none &&
           count < Tasks::least_work && buffer.first[0] != nullptr &&
           (!out.inv_w.wanted() || holds(count, out.inv_w)) &&
           (!out.flags.wanted() || holds(count, out.flags));
}

bool is_planar(const Buffer& buffer) {
    const auto& planes = buffer.first;
    return planes[1] != nullptr && planes[2] != nullptr; // No other layout sets them.
}

bool is_interleaved(const Buffer& buffer) {
    const std::size_t stride = buffer.stride;
    return buffer.layout == Layout::interleaved && is_identity(buffer.decoding.quantized) &&
           stride >= 12 && stride <= 4096;
}

bool is_planar(std::size_t count, const ScreenPoints& out) {
    return holds(count, out.x) && holds(count, out.y) && holds(count, out.depth);
}

bool is_packed(std::size_t count, const ScreenPoints& out) {
    return holds(count, out.x, 12) && holds(count, out.y, 12) && holds(count, out.depth, 12) &&
           out.y.data() == advance(out.x.data(), 4) && out.depth.data() == advance(out.x.data(), 8);
}

// Apart, so that small calls do not pay for its stack frame.
[[gnu::noinline]] Result<Summary>
check_and_project(const Projector& projector, const Positions& positions, const ScreenPoints& out) {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_positions(options, positions));
    FRUSTA_CHECK(check_screen_points(positions.size(), out));
    return project_all(input_of(projector, positions), out);
}

} // namespace

Result<Projector> Projector::create(const Mat4& matrix, const Viewport& viewport,
                                    const Conventions& conventions,
                                    const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    Projector projector;
    projector.options_ = *resolved;
    projector.kernels_ = &kernels_for<ProjectKernels>(*resolved);
    projector.matrix_ = matrix;
    projector.viewport_ = viewport;
    projector.conventions_ = conventions;
    FRUSTA_CHECK(set_viewport(viewport, conventions, projector.projection_));
    FRUSTA_CHECK(projector.prepare_matrix());
    return projector;
}

Result<Projector> Projector::with_model(const Mat4& model) const noexcept {
    Result<Projector> moved = *this;
    moved->matrix_ = matrix_ * model;
    if (const Error error = moved->prepare_matrix(); error != Error::none) {
        moved = error;
    }
    return moved;
}

Error Projector::prepare_matrix() noexcept {
    const ClipConversion conversion = conversion_of(viewport_, conventions_);
    return unless(set_matrix(matrix_, conversion, projection_), Error::non_finite_matrix);
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    const Buffer& buffer = positions.internal_buffer();
    if (is_small_job(buffer, out) && options_.streaming != Streaming::always) [[likely]] {
        const std::size_t count = buffer.count;
        const auto& planes = buffer.first;
        const ScreenArrays arrays = {out.x.data(),     out.y.data(),     out.depth.data(),
                                     out.inv_w.data(), out.flags.data(), false};
        if (is_planar(buffer) && is_planar(count, out)) [[likely]] {
            const auto plane = [&](std::size_t axis) {
                return static_cast<const float*>(planes[axis]);
            };
            return kernels_->project(projection_, {plane(0), plane(1), plane(2), nullptr}, count,
                                     arrays);
        }
        const Interleaved rows = {static_cast<const std::byte*>(planes[0]), buffer.stride};
        if (is_interleaved(buffer) && is_planar(count, out)) {
            return kernels_->project_interleaved(projection_, rows, count, arrays);
        }
        if (is_interleaved(buffer) && rows.stride == 12 && is_packed(count, out)) {
            return kernels_->project_packed(projection_, rows, count, arrays);
        }
    }
    return check_and_project(*this, positions, out);
}

} // namespace frusta
