// The lines of a mesh through a calibrated camera.
#include <frusta/calibrated_camera.hpp>
#include <frusta/lines.hpp>

#include "camera/poses.hpp"
#include "exec/delivery.hpp"
#include "math/mapping.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/calibrated_input.hpp"
#include "ops/mesh/projected_mesh.hpp"
#include "ops/sight/line_tracer.hpp"

namespace frusta {
namespace {

using namespace detail;

/// In projected vertices.
constexpr std::size_t work_of_a_polyline = 512;

PreparedLens lens_for_lines(const CalibratedCamera& camera, double guard_band) {
    // Geometry cuts at the limits exactly, unless the camera moves.
    PreparedLens lens =
        camera.moves() ? camera.internal_lens() : without_limits(camera.internal_lens());
    if (guard_band != 0) {
        lens.window = lens_window(camera.lens(), lens, guard_band);
    }
    return lens;
}

class PolylineJob {
public:
    PolylineJob(const CalibratedCamera& camera, const Mesh& mesh, const LineOptions& options)
        : camera_(camera), rotation_(matrix_of_pose(camera.pose())),
          input_(camera, LoadStage(camera.options(), mesh.positions), options.guard_band),
          tracer_(camera, lens_for_lines(camera, options.guard_band), options.tolerance),
          assembly_(mesh, 2), run_starts_(assembly_), base_(base_vertex_of(mesh)) {}

    /// With no `out`, it only counts them in `outlet`.
    FRUSTA_NOINLINE void pour(Range lines, ScreenLine* out, Outlet& outlet) const {
        constexpr std::size_t at_once = 64;
        std::size_t run_start = lines.count != 0 ? run_starts_.of(lines.first) : 0;
        while (lines.count != 0 && outlet.is_open()) {
            const Range piece = lines.take(at_once);
            std::uint32_t ends[2 * at_once];
            bool present[at_once];
            run_start = assembly_.assemble(piece, run_start, {base_, 0, ends, present});
            for (std::size_t i = 0; i < piece.count; ++i) {
                if (!assembly_.restarts() || present[i]) {
                    pour_line(static_cast<std::uint32_t>(piece.first + i), ends + 2 * i, out,
                              outlet);
                }
            }
        }
    }

private:
    void pour_line(std::uint32_t source, const std::uint32_t* ends, ScreenLine* out,
                   Outlet& outlet) const {
        Vec3 points[2];
        double size = 0;
        for (std::size_t i = 0; i < 2; ++i) {
            const auto [x, y, z] = exact_position(input_.loader().vertices_from(0), ends[i]);
            if (!is_finite({x, y, z}) || largest_magnitude({x, y, z}) >= farthest_traced) {
                return;
            }
            points[i] = rotated_by(rotation_, Vec3{x, y, z} - camera_.position());
            size = std::max(size, largest_magnitude(points[i]));
        }
        const auto take = [&](const TracedPoint& from, const TracedPoint& to) {
            outlet.fill(1, [&](std::size_t, Range place) {
                if (out != nullptr) {
                    out[place.first] = {{vertex_of(from, ends), vertex_of(to, ends)}, source};
                }
            });
        };
        if (size < farthest_traced) {
            tracer_.trace(points[0], points[1], tracer_.limits_within(2 * size), take);
        }
    }

    FRUSTA_NOINLINE ScreenVertex vertex_of(TracedPoint point, const std::uint32_t* ends) const {
        if (point.t == 0 || point.t == 1) { // An end has the bits that `project` gives it.
            TracedPoint own = point;
            std::uint8_t flags = 0;
            input_.project({ends[point.t == 0 ? 0 : 1], 1},
                           {&own.x, &own.y, &own.depth, nullptr, &flags, false});
            point = flags == 0 ? own : point;
        }
        // A fisheye sees points whose z is 0.
        const float inv_w = std::abs(point.depth) >= smallest_w ? 1 / point.depth : 0;
        return {point.x,
                point.y,
                point.depth,
                inv_w,
                {static_cast<float>(1 - point.t), static_cast<float>(point.t), 0}};
    }

    const CalibratedCamera& camera_;
    Mat4 rotation_;
    CalibratedInput input_;
    LineTracer tracer_;
    Assembly assembly_;
    RunStarts run_starts_;
    std::uint32_t base_;
};

Result<std::size_t> deliver_polylines(const CalibratedCamera& camera, const Mesh& mesh,
                                      std::span<ScreenLine> out, const LineOptions& options,
                                      Delivery to) {
    const Viewport image = Viewport::sized(camera.lens().width, camera.lens().height);
    FRUSTA_CHECK(check_mesh(camera.options(), mesh, 2), side_limits_of(image, options.guard_band),
                 unless(is_finite_and_positive(options.tolerance), Error::invalid_tolerance),
                 unless(!options.depth_clamp, Error::unsupported_format), check_span(out));
    const PolylineJob job(camera, mesh, options);
    const std::size_t lines = mesh.line_count();
    if (to.form == Delivery::in_pieces) {
        FRUSTA_CHECK(unless(!out.empty(), Error::output_too_small));
        Outlet outlet({0, out.size()}, to.receiver);
        job.pour({0, lines}, out.data(), outlet);
        outlet.hand_over();
        return outlet.total();
    }
    const auto count = [&](Range inputs) {
        Outlet counter({0, SIZE_MAX});
        job.pour(inputs, nullptr, counter);
        return counter.total();
    };
    const auto pour = [&](Range inputs, Outlet& outlet) { job.pour(inputs, out.data(), outlet); };
    // No room is surely enough, so it always counts first.
    const std::size_t most_each = SIZE_MAX / std::max<std::size_t>(lines, 1);
    return deliver_poured({camera.options().parallel, lines, work_of_a_polyline, most_each}, count,
                          pour, out.size(), to);
}

} // namespace

Result<std::size_t> clip_lines(const CalibratedCamera& camera, const Mesh& mesh,
                               std::span<float> /*scratch*/, std::span<ScreenLine> out,
                               const LineOptions& options) noexcept {
    return deliver_polylines(camera, mesh, out, options, Delivery::whole);
}

Result<std::size_t> clip_lines_in_pieces(const CalibratedCamera& camera, const Mesh& mesh,
                                         std::span<float> /*scratch*/, std::span<ScreenLine> out,
                                         const PieceReceiver& receiver,
                                         const LineOptions& options) noexcept {
    return deliver_polylines(camera, mesh, out, options, receiver);
}

Result<std::size_t> count_clipped_lines(const CalibratedCamera& camera, const Mesh& mesh,
                                        std::span<float> /*scratch*/,
                                        const LineOptions& options) noexcept {
    return deliver_polylines(camera, mesh, {}, options, Delivery::count_only);
}

} // namespace frusta
