// From pixels to rays, to points, and to another camera's pixels.
#include "ops/calibrated/way_back.hpp"

#include "camera/poses.hpp"
#include "exec/load_stage.hpp"
#include "exec/tasks.hpp"
#include "exec/write_stage.hpp"
#include "kernels/cpu.hpp"
#include "ops/calibrated/motion.hpp"

#include <frusta/calibrated_rays.hpp>
#include <frusta/model.hpp>

#include <bit>
#include <cmath>
#include <limits>

namespace frusta {
namespace detail {
namespace {

template <std::size_t columns>
void narrow_rotation(const Mat4& matrix, float (&rows)[3][columns]) {
    for (std::size_t i = 0; i < 9; ++i) {
        rows[i / 3][i % 3] = static_cast<float>(matrix(i / 3, i % 3));
    }
}

RayForm ray_form(RayLength length, const Mat4& rotation, float no_ray) {
    RayForm form = {length, {}, no_ray};
    narrow_rotation(rotation, form.rotation);
    return form;
}

constexpr float missing_ray = std::numeric_limits<float>::quiet_NaN();

Error check_pixel_list(const PixelList& pixels) {
    return first_error(check_input(pixels.x), check_input(pixels.y),
                       unless(pixels.x.size() == pixels.y.size(), Error::count_mismatch));
}

/// Calls `body(outputs, count, x, y)` for each block of `pixels`, over the camera's threads.
template <class Body>
void for_each_pixel_block(const CalibratedCamera& camera, const PixelList& pixels,
                          const ClipPoints& out, Body body) {
    Tasks(camera.options().parallel, pixels.x.size(), work_of_a_ray).for_each([&](Range range) {
        StagedInput x(pixels.x);
        StagedInput y(pixels.y);
        WriteStage writer(camera.options(), out);
        for_each_piece(range, block_size, [&](Range block) {
            body(writer.at(block.first), block.count, x.fetch(block), y.fetch(block));
            writer.flush(block);
        });
    });
}

/// Takes the rays of one camera to the pixels of another.
class RayImager {
public:
    /// `lens` is that of `to`, perhaps with its pixels counted another way.
    RayImager(const CalibratedCamera& from, const CalibratedCamera& to, const PinholeLens& lens,
              float no_pixel)
        : to_(*to.with_options(from.options())),
          kernels_(kernels_for<CalibratedKernels>(from.options())), lens_(to.internal_lens()) {
        narrow_rotation(matrix_of_pose(to.pose()) * inverse_rotation(from.pose()), frame_.rows);
        lens_.cx = static_cast<float>(lens.cx);
        lens_.cy = static_cast<float>(lens.cy);
        lens_.window = lens_window(lens, lens_, 0);
        lens_.no_pixel = no_pixel;
    }

    /// A missing ray is zero, which no lens has a pixel for.
    const RayForm& form() const { return form_; }

    void image(const OutputArrays& rays, std::size_t count, const OutputArrays& out) const {
        const Arrays in = {rays.x, rays.y, rays.z, nullptr};
        if (to_.moves()) {
            move_to_exposure(to_, Moved::directions, frame_, in, count, rays);
        }
        kernels_.project(to_.moves() ? own_frame : frame_, lens_, in, count,
                         {out.x, out.y, out.z, nullptr, nullptr, false});
    }

private:
    CalibratedCamera to_;
    const CalibratedKernels& kernels_;
    RayForm form_ = ray_form(RayLength::unit, Mat4::identity(), 0);
    CameraFrame frame_ = {};
    PreparedLens lens_;
};

PinholeLens with_integer_centers(PinholeLens lens) {
    const double first_center = image_edge(lens) + 0.5;
    lens.cx -= first_center;
    lens.cy -= first_center;
    lens.pixel_center = PixelCenter::integer;
    return lens;
}

Result<void> unproject_pixels(const CalibratedCamera& camera, const Positions& pixels,
                              const AnyPoints& out) {
    const Options& options = camera.options();
    FRUSTA_CHECK(check_positions(options, pixels), out.check(pixels.size()));
    const RayKernels& kernels = kernels_for<RayKernels>(options);
    const RayForm form = rays_for_depths(camera.depth_measure());
    const LiftFrame frame = lift_frame_of(camera, camera.depth_measure(), 1, out);
    const PixelRun unused_run = pixel_run_of(camera, 0, 0);
    const LoadStage loader(options, pixels);
    Tasks(options.parallel, pixels.size(), work_of_a_ray).for_each([&](Range range) {
        WriteStage writer(options, lifted_floats(camera, out));
        Block loaded;
        Block found;
        const OutputArrays rays = found.arrays();
        for_each_piece(range, block_size, [&](Range block) {
            const Arrays in = loader.floats(block, loaded);
            kernels.find_rays(camera.internal_lens(), form, in.x, in.y, block.count, rays);
            kernels.lift(frame,
                         {{rays.x, rays.y, rays.z, nullptr},
                          unused_run,
                          reinterpret_cast<const std::byte*>(in.z),
                          Format::float32,
                          1,
                          0},
                         block.count, writer.at(block.first), LiftedLayout::planar);
            writer.flush(block);
            if (camera.moves()) {
                move_from_exposure(camera, Moved::points, in.x, in.y, block.count,
                                   writer.at(block.first));
            }
            if (ends_in_double(camera, out)) {
                write_doubles(camera, writer.at(block.first), out, block);
            }
        });
    });
    return {};
}

} // namespace

RayForm rays_for_depths(DepthMeasure measure) {
    return ray_form(measure == DepthMeasure::z ? RayLength::unit_z : RayLength::unit,
                    Mat4::identity(), missing_ray);
}

DepthLimits depth_limits(float nearest, float farthest, LimitedRange range) {
    // A depth at a limit is kept, however its scale and its ray were rounded.
    constexpr std::uint32_t ulps = 8;
    const auto bits = [](float depth) {
        return std::bit_cast<std::uint32_t>(std::min(std::abs(depth), largest_depth));
    };
    const std::uint32_t least = std::max(bits(nearest), ulps + 1) - ulps;
    return {least, bits(farthest) + ulps - least, range};
}

LiftFrame lift_frame_of(const CalibratedCamera& camera, DepthMeasure measure, double scale,
                        const AnyPoints& out) {
    LiftFrame frame = {};
    frame.scale = static_cast<float>(scale);
    frame.limits = depth_limits(0, largest_depth, LimitedRange::depth);
    frame.length = rays_for_depths(measure).length;
    frame.outputs_prefetched = gains_from_prefetching_outputs();
    narrow_rotation(camera.moves() ? Mat4::identity() : inverse_rotation(camera.pose()),
                    frame.rotation);
    for (std::size_t i = 0; i < 9; ++i) {
        frame.turns |= frame.rotation[i / 3][i % 3] != (i / 3 == i % 3 ? 1.0f : 0.0f);
    }
    const Vec3 position = ends_in_double(camera, out) ? Vec3{} : camera.position();
    frame.has_coarse_position = is_far_from_origin(position);
    frame.turns |= frame.has_coarse_position;
    const double place[] = {position.x, position.y, position.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const float coarse = frame.has_coarse_position ? static_cast<float>(place[axis]) : 0;
        frame.coarse_position[axis] = coarse;
        frame.position[axis] = static_cast<float>(place[axis] - coarse);
    }
    return frame;
}

void write_doubles(const CalibratedCamera& camera, const OutputArrays& lifted, const AnyPoints& out,
                   Range range) {
    const Mat4 shift = translation(camera.position());
    map_block(camera.options(),
              affine_map(camera.moves() ? shift * inverse_rotation(camera.pose()) : shift),
              {{lifted.x, lifted.y, lifted.z, nullptr}, {}}, out, range);
}

PixelRun pixel_run_of(const CalibratedCamera& camera, std::size_t column, std::size_t row) {
    const PreparedLens& lens = camera.internal_lens();
    const auto center = [&](std::size_t place) {
        return static_cast<float>(static_cast<double>(place) + image_edge(camera.lens()) + 0.5);
    };
    return {center(column), center(row), lens.fx, lens.fy, lens.skew, lens.cx, lens.cy};
}

Result<PixelRows> PixelRows::of(const CalibratedCamera& camera) {
    const PinholeLens& lens = camera.lens();
    FRUSTA_CHECK(
        unless(std::floor(lens.width) == lens.width && std::floor(lens.height) == lens.height,
               Error::invalid_image_size),
        unless(lens.width * lens.height <= UINT32_MAX, Error::too_many_elements));
    return PixelRows{static_cast<std::size_t>(lens.width), static_cast<std::size_t>(lens.height)};
}

void find_rays_of_run(const CalibratedCamera& camera, const RayForm& form, const PixelRun& run,
                      std::size_t count, const OutputArrays& out) {
    float x[block_size];
    float y[block_size];
    for (int i = 0; i < static_cast<int>(block_size); ++i) {
        x[i] = run.x + static_cast<float>(i);
        y[i] = run.y;
    }
    kernels_for<RayKernels>(camera.options())
        .find_rays(camera.internal_lens(), form, x, y, count, out);
}

} // namespace detail

using namespace detail;

Result<void> pixel_rays(const CalibratedCamera& camera, const PixelList& pixels,
                        const Points& directions) noexcept {
    const auto& [x_out, y_out, z_out] = directions;
    FRUSTA_CHECK(check_pixel_list(pixels), check_outputs(pixels.x.size(), x_out, y_out, z_out));
    const RayKernels& kernels = kernels_for<RayKernels>(camera.options());
    const Mat4 to_world = inverse_rotation(camera.pose());
    const RayForm form =
        ray_form(RayLength::unit, camera.moves() ? Mat4::identity() : to_world, missing_ray);
    for_each_pixel_block(
        camera, pixels, {x_out, y_out, z_out},
        [&](const OutputArrays& to, std::size_t count, const float* x, const float* y) {
            if (!camera.moves()) {
                kernels.find_rays(camera.internal_lens(), form, x, y, count, to);
                return;
            }
            Block found;
            const OutputArrays rays = found.arrays();
            kernels.find_rays(camera.internal_lens(), form, x, y, count, rays);
            move_from_exposure(camera, Moved::directions, x, y, count, rays);
            map_block(
                camera.options(), affine_map(to_world), {{rays.x, rays.y, rays.z, nullptr}, {}},
                Points{std::span(to.x, count), std::span(to.y, count), std::span(to.z, count)},
                {0, count});
        });
    return {};
}

Result<void> unproject(const CalibratedCamera& camera, const Positions& pixels,
                       const Points& out) noexcept {
    return unproject_pixels(camera, pixels, out);
}

Result<void> unproject(const CalibratedCamera& camera, const Positions& pixels,
                       const DoublePoints& out) noexcept {
    return unproject_pixels(camera, pixels, out);
}

Result<void> map_pixels(const CalibratedCamera& from, const CalibratedCamera& to,
                        const PixelList& pixels, const MappedPixels& out) noexcept {
    FRUSTA_CHECK(check_pixel_list(pixels), check_outputs(pixels.x.size(), out.x, out.y));
    const RayKernels& kernels = kernels_for<RayKernels>(from.options());
    const RayImager imager(from, to, to.lens(), to.internal_lens().no_pixel);
    for_each_pixel_block(
        from, pixels, {out.x, out.y},
        [&](const OutputArrays& mapped, std::size_t count, const float* x, const float* y) {
            Block rays;
            kernels.find_rays(from.internal_lens(), imager.form(), x, y, count, rays.arrays());
            if (from.moves()) {
                move_from_exposure(from, Moved::directions, x, y, count, rays.arrays());
            }
            imager.image(rays.arrays(), count, mapped);
        });
    return {};
}

Result<void> remap_maps(const CalibratedCamera& source, const CalibratedCamera& target,
                        const MappedPixels& maps) noexcept {
    const Result<PixelRows> image = PixelRows::of(target);
    FRUSTA_CHECK(image);
    FRUSTA_CHECK(check_outputs(image->size(), maps.x, maps.y));
    // Not NaN, which some CPUs would round to the first pixel.
    constexpr float outside_any_image = -1;
    const RayImager imager(target, source, with_integer_centers(source.lens()), outside_any_image);
    Tasks(target.options().parallel, image->size(), work_of_a_ray).for_each([&](Range range) {
        WriteStage writer(target.options(), {maps.x, maps.y});
        Block rays;
        image->for_each_run(range, block_size, [&](Range run, std::size_t column, std::size_t row) {
            const PixelRun first = pixel_run_of(target, column, row);
            find_rays_of_run(target, imager.form(), first, run.count, rays.arrays());
            if (target.moves()) {
                move_from_exposure(target, Moved::directions, first.x, first.y, run.count,
                                   rays.arrays());
            }
            imager.image(rays.arrays(), run.count, writer.at(run.first));
            writer.flush(run);
        });
    });
    return {};
}

} // namespace frusta
