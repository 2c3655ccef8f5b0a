#include <frusta/depth_unprojector.hpp>

#include "exec/delivery.hpp"
#include "exec/load_stage.hpp"
#include "exec/spill.hpp"
#include "exec/tasks.hpp"
#include "exec/write_stage.hpp"
#include "ops/calibrated/depth_lift.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "ops/project/visible.hpp"

#include <cmath>
#include <limits>

namespace frusta {
namespace detail {
namespace {

/// How many coordinates of each ray are kept. The others follow from the pixel, or are 1.
std::size_t stored_ray_columns(const CalibratedCamera& camera) {
    const PreparedLens& lens = camera.internal_lens();
    if (camera.image_measure() == DepthMeasure::distance || sees_sideways(camera)) {
        return 3;
    }
    const bool whole_image_in_field = lens.window.reach < lens.warp.field.outer;
    return lens.wide || lens.warp.bends || lens.tilted || lens.turned || !whole_image_in_field ? 2
                                                                                               : 0;
}

/// A camera limits a fisheye's distance and any other's z, whatever its images hold.
DepthLimits limits_of(const CalibratedCamera& camera) {
    const PreparedLens& lens = camera.internal_lens();
    const bool has_limits = lens.nearest > 0 || lens.farthest < largest_depth;
    const bool holds_distance = camera.image_measure() == DepthMeasure::distance;
    const LimitedRange other = lens.wide ? LimitedRange::ray_length : LimitedRange::ray_z;
    return depth_limits(lens.nearest, lens.farthest,
                        has_limits && holds_distance != lens.wide ? other : LimitedRange::depth);
}

std::size_t row_stride_of(const SensorDepth& image) {
    return image.row_stride_bytes != 0 ? image.row_stride_bytes
                                       : image.width * component_size(image.format);
}

Result<void> unproject_all(const DepthUnprojector& unprojector, const SensorDepth& image,
                           const AnyPoints& out) {
    FRUSTA_CHECK(check_sensor_depth(unprojector, image), out.check(image.width * image.height));
    const DepthLift lift(unprojector, image, unprojector.camera(), out);
    const ClipPoints floats = lifted_floats(lift.camera(), out);
    Tasks(lift.options().parallel, lift.pixels().size()).for_each([&](Range range) {
        WriteStage writer(lift.options(), floats);
        const bool packed = OutputLayout(lift.options(), floats).is_packed();
        const std::size_t longest =
            packed || writer.is_direct() ? PixelRows::whole_rows : block_size;
        lift.pixels().for_each_run(
            range, longest, [&](Range run, std::size_t column, std::size_t row) {
                if (packed) {
                    const auto at = [&](const Strided<float>& view) {
                        return element(view, run.first);
                    };
                    lift.lift(run, column, row, {at(floats.x), at(floats.y), at(floats.z), nullptr},
                              LiftedLayout::packed);
                } else {
                    lift.lift(run, column, row, writer.at(run.first));
                    writer.flush(run);
                    if (ends_in_double(lift.camera(), out)) {
                        lift.follow_motion(run, column, row, writer.at(run.first));
                        write_doubles(lift.camera(), writer.at(run.first), out, run);
                    }
                }
            });
    });
    return {};
}

/// Writes the valid points of `inputs` to `place`, as far as they fit, and returns how many did.
std::size_t keep_valid(const DepthLift& lift, const AnyPoints& out,
                       const Strided<std::uint32_t>& index, Range inputs, Range place) {
    const ClipPoints floats = lifted_floats(lift.camera(), out);
    const bool in_double = ends_in_double(lift.camera(), out);
    VisibleWriteStage writer(lift.options(), {floats.x, floats.y, floats.z, {}, index}, place);
    Block block;
    const OutputArrays all = block.arrays();
    lift.pixels().for_each_run(
        inputs, block_size, [&](Range run, std::size_t column, std::size_t row) {
            lift.lift(run, column, row, all);
            lift.follow_motion(run, column, row, all);
            auto to = writer.next<SeenArrays>();
            if (in_double) { // They are closed up where they lie, and widened from there.
                to = {all.x, all.y, all.z, nullptr, to.index, std::min(to.room, block_size)};
            }
            const std::size_t before = writer.kept();
            writer.add(lift.kernels().drop_holes({all.x, all.y, all.z, nullptr},
                                                 static_cast<std::uint32_t>(run.first), run.count,
                                                 to));
            if (in_double) {
                write_doubles(lift.camera(), all, out,
                              {place.first + before, writer.kept() - before});
            }
        });
    return writer.kept();
}

Result<std::size_t> deliver_valid(const DepthUnprojector& unprojector, const SensorDepth& image,
                                  const AnyPoints& out, const Strided<std::uint32_t>& index,
                                  Delivery to) {
    // With nothing wanted, there is room for any number.
    const Strided<const float> endless(nullptr, UINT32_MAX);
    const std::size_t room = size_of_first(out.floats.x, out.floats.y, out.floats.z, out.doubles.x,
                                           out.doubles.y, out.doubles.z, index, endless);
    FRUSTA_CHECK(check_sensor_depth(unprojector, image), out.check(room),
                 check_outputs(room, index));
    const DepthLift lift(unprojector, image, unprojector.camera(), out);
    const auto count = [&](Range inputs) {
        return keep_valid(lift, Points{}, {}, inputs, {0, inputs.count});
    };
    const auto write = [&](Range inputs, Range place) {
        return keep_valid(lift, out, index, inputs, place);
    };
    const auto pour = [&](Range inputs, Outlet& outlet) {
        alignas(cache_line) std::byte memory[5376];
        Spill spill(memory,
                    3 * (out.in_double ? sizeof(double) : sizeof(float)) + sizeof(std::uint32_t));
        const auto stand_ins = [&]<class Form>(const Form& points) -> AnyPoints {
            return Form{spill.stand_in_for(points.x), spill.stand_in_for(points.y),
                        spill.stand_in_for(points.z)};
        };
        const AnyPoints points = out.in_double ? stand_ins(out.doubles) : stand_ins(out.floats);
        const Strided<std::uint32_t> numbers = spill.stand_in_for(index);
        spill.pour(inputs, outlet, write, [&](Range step, Range place) {
            return keep_valid(lift, points, numbers, step, place);
        });
    };
    return deliver({{lift.options().parallel, lift.pixels().size()}, count, write}, room, to, pour);
}

} // namespace

Error check_sensor_depth(const DepthUnprojector& unprojector, const SensorDepth& image) noexcept {
    using Float = std::numeric_limits<float>;
    const CalibratedCamera& camera = unprojector.camera();
    const PixelRows pixels = *PixelRows::of(camera);
    const bool moved_from =
        stored_ray_columns(camera) != 0 && unprojector.internal_rays().size() != pixels.size();
    FRUSTA_CHECK(
        check_enums(image.format),
        unless(image.format == Format::uint16 || image.format == Format::float32,
               Error::unsupported_format),
        unless(image.width == pixels.width && image.height == pixels.height && !moved_from,
               Error::image_mismatch),
        unless(std::isgreaterequal(image.scale, Float::min()) && image.scale <= largest_depth_scale,
               Error::invalid_scale));
    return check_extent(image.first, image.height, row_stride_of(image),
                        image.width * component_size(image.format));
}

DepthLift::DepthLift(const DepthUnprojector& unprojector, const SensorDepth& image,
                     const CalibratedCamera& posed, const AnyPoints& out) noexcept
    : camera_(unprojector.camera()), rays_(unprojector.internal_rays()), image_(image),
      kernels_(kernels_for<RayKernels>(camera_.options())),
      frame_(lift_frame_of(posed, camera_.image_measure(), image.scale, out)),
      columns_(stored_ray_columns(camera_)), row_stride_(row_stride_of(image)),
      value_size_(component_size(image.format)), first_run_(pixel_run_of(camera_, 0, 0)) {
    frame_.limits = limits_of(camera_);
    frame_.turns |= image.format == Format::uint16 &&
                    UINT16_MAX * frame_.scale > camera_.internal_lens().farthest;
}

} // namespace detail

using namespace detail;

Result<DepthUnprojector> DepthUnprojector::create(const CalibratedCamera& camera,
                                                  const Allocator& allocator) noexcept {
    const Result<PixelRows> pixels = PixelRows::of(camera);
    FRUSTA_CHECK(pixels);
    const std::size_t columns = stored_ray_columns(camera);
    const std::size_t count = columns != 0 ? pixels->size() : 0;
    Columns rays(std::max<std::size_t>(columns, 1), 0, allocator);
    FRUSTA_CHECK(rays.resize(count, Columns::NewElements::unset));

    const RayForm form = rays_for_depths(camera.image_measure());
    Tasks(camera.options().parallel, count, work_of_a_ray).for_each([&](Range range) {
        float dropped[block_size];
        pixels->for_each_run(
            range, block_size, [&](Range run, std::size_t column, std::size_t row) {
                const auto to = [&](std::size_t axis) {
                    return axis < columns ? rays.column<float>(axis).data() + run.first : dropped;
                };
                find_rays_of_run(camera, form, pixel_run_of(camera, column, row), run.count,
                                 {to(0), to(1), to(2), nullptr});
            });
    });
    return DepthUnprojector(camera, std::move(rays));
}

Result<void> DepthUnprojector::set_pose(const OpenCvPose& pose) noexcept {
    const Result<CalibratedCamera> moved = camera_.with_pose(pose);
    FRUSTA_CHECK(moved);
    camera_ = *moved;
    return {};
}

Result<void> DepthUnprojector::set_rolling_shutter(const RollingShutter& shutter) noexcept {
    const Result<CalibratedCamera> moving = camera_.with_rolling_shutter(shutter);
    FRUSTA_CHECK(moving);
    camera_ = *moving;
    return {};
}

Result<void> DepthUnprojector::unproject(const SensorDepth& image,
                                         const Points& out) const noexcept {
    return unproject_all(*this, image, out);
}

Result<void> DepthUnprojector::unproject(const SensorDepth& image,
                                         const DoublePoints& out) const noexcept {
    return unproject_all(*this, image, out);
}

Result<std::size_t> DepthUnprojector::unproject_valid(const SensorDepth& image,
                                                      const DepthPoints& out) const noexcept {
    return deliver_valid(*this, image, out.points, out.index, Delivery::whole);
}

Result<std::size_t> DepthUnprojector::unproject_valid(const SensorDepth& image,
                                                      const DoubleDepthPoints& out) const noexcept {
    return deliver_valid(*this, image, out.points, out.index, Delivery::whole);
}

Result<std::size_t>
DepthUnprojector::unproject_valid_in_pieces(const SensorDepth& image, const DepthPoints& out,
                                            const PieceReceiver& receiver) const noexcept {
    return deliver_valid(*this, image, out.points, out.index, receiver);
}

Result<std::size_t>
DepthUnprojector::unproject_valid_in_pieces(const SensorDepth& image, const DoubleDepthPoints& out,
                                            const PieceReceiver& receiver) const noexcept {
    return deliver_valid(*this, image, out.points, out.index, receiver);
}

Result<std::size_t> DepthUnprojector::count_valid(const SensorDepth& image) const noexcept {
    return deliver_valid(*this, image, Points{}, {}, Delivery::count_only);
}

} // namespace frusta
