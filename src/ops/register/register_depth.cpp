// Each pixel of the sensor becomes a patch, whose corners go through the other camera's lens.
//
// Triangles between the pixels' centres would lose half a pixel around every surface, and all of a
// thin one. They would also blend depths across any step that is too small to tell from noise.
#include <frusta/register_depth.hpp>

#include "camera/poses.hpp"
#include "exec/tasks.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "ops/register/patch_plotter.hpp"
#include "ops/register/surface_tile.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

constexpr std::size_t most_corners = SurfaceTile::most_columns + 1;
/// A pixel is about as much work as projecting this many vertices.
constexpr std::size_t work_of_a_patch = 64;

/// Takes a point that is in a ring of the lens to the ring's inner edge, so that patches span it.
Vec3 out_of_rings(const LensRings& rings, Vec3 p) {
    constexpr double clearance = 0x1p-18;
    for (std::size_t i = 0; i < rings.count; ++i) {
        const double square = p.x * p.x + p.y * p.y;
        const double inner = rings.each[i].from * (1 - clearance) * p.z * p.z;
        if (inner < square && square < rings.each[i].to * (1 + clearance) * p.z * p.z) {
            const double scale = std::sqrt(inner / square);
            p = {p.x * scale, p.y * scale, p.z};
        }
    }
    return p;
}

/// Where a row of corners lies in the camera's frame. Joined pixels share a point.
struct CornerPoints {
    static constexpr std::size_t room = 4 * most_corners + 1;

    void add(const Vec3& p) {
        x[count] = static_cast<float>(p.x);
        y[count] = static_cast<float>(p.y);
        z[count++] = static_cast<float>(p.z);
    }

    Vec3 operator[](std::size_t i) const { return {x[i], y[i], z[i]}; }

    float x[room];
    float y[room];
    float z[room];
    std::size_t count = 0;
};

/// One checked call. Its tasks share it.
class Registration {
public:
    Registration(const DepthUnprojector& sensor, const SensorDepth& depth,
                 const CalibratedCamera& camera, const RegisterOptions& options)
        : sensor_(sensor.camera()), camera_(*camera.with_options(sensor_.options())),
          lift_(sensor, depth, *sensor_.with_pose({}), Points{}),
          measure_(sensor_.internal_lens().wide ? DepthMeasure::distance : DepthMeasure::z),
          form_(rays_for_depths(measure_)),
          lens_(camera.with_depth_measure(nearness_measure_of(camera))->internal_lens()),
          turn_(matrix_of_pose(camera.pose()) * inverse_rotation(sensor_.pose())),
          offset_(
              rotated_by(matrix_of_pose(camera.pose()), sensor_.position() - camera.position())),
          first_center_(static_cast<float>(image_edge(camera.lens()) + 0.5)),
          first_index_(options.first_index) {
        // A sensor measures the pixels in a ring of its lens too, though they have no rays.
        if (sensor_.internal_lens().warp.field.rings.count != 0 &&
            sensor_.image_measure() == DepthMeasure::z) {
            lift_.leave_out_the_lens();
        }
        const auto narrow = [](double value) {
            return static_cast<float>(std::min(value, 0x1p60));
        };
        const double per_focal = 1.0 / sensor_.internal_lens().central_scale;
        const std::optional<SphereMap> sphere =
            SphereMap::of(sensor_.lens(), sensor_.internal_lens());
        rule_ = {{narrow(per_focal / sensor_.lens().fx), narrow(per_focal / sensor_.lens().fy)},
                 narrow(options.roughness),
                 narrow(portable_length(offset_) + motion_bound(sensor_).distance +
                        motion_bound(camera).distance),
                 sphere ? sphere->wraps : std::array<bool, 2>{}};
    }

    void draw_tile(Range columns, Range rows, const PatchPlotter& plotter) const {
        const SurfaceTile tile(lift_, measure_, rule_, columns, rows);
        CornerRow both[2];
        for (std::size_t i = 0; i <= rows.count; ++i) {
            const CornerRow& above = both[(i + 1) % 2];
            CornerRow& below = both[i % 2];
            PixelCorner corners[most_corners];
            tile.find_corners(i, columns.count + 1, corners);
            image_corners(corners, {columns.first, columns.count + 1}, rows.first + i, below);
            for (std::size_t k = 0; i != 0 && k < columns.count; ++k) {
                const std::array patch = {above[k][3], above[k + 1][2], below[k + 1][0],
                                          below[k][1]};
                const std::size_t pixel =
                    (rows.first + i - 1) * lift_.pixels().width + columns.first + k;
                if (std::ranges::all_of(patch,
                                        [](const PatchCorner& at) { return at.closeness > 0; })) {
                    plotter.plot(patch, static_cast<std::uint32_t>(first_index_ + pixel));
                }
            }
        }
    }

private:
    /// As each of the four pixels around a corner has it.
    using CornerRow = std::array<PatchCorner, 4>[most_corners];

    /// For a corner that has no ray, though a pixel beside it has: one from nearer to the axis.
    Vec3 ray_near(PixelRun corner) const {
        constexpr int most_steps = 8;
        const double across = corner.cx - corner.x;
        const double down = corner.cy - corner.y;
        const double step = 1 / std::max(std::sqrt(across * across + down * down), 1.0);
        float ray[3] = {};
        for (int i = 0; i == 0 || (i < most_steps && std::isnan(ray[0])); ++i) {
            corner.x += static_cast<float>(across * step);
            corner.y += static_cast<float>(down * step);
            find_rays_of_run(sensor_, form_, corner, 1, {ray, ray + 1, ray + 2, nullptr});
        }
        return {ray[0], ray[1], ray[2]};
    }

    /// A fisheye spreads what is straight behind it around its whole picture, so it is taken to be
    /// blind within 10 degrees of that.
    std::optional<double> range_if_ahead(const Vec3& p) const {
        const double range = lens_.wide ? portable_length(p) : p.z;
        return p.z > -0.985 * range || lens_.family == LensFamily::spherical ? std::optional(range)
                                                                             : std::nullopt;
    }

    bool is_within_limits(const std::optional<double>& range, double closeness) const {
        return range && *range >= lens_.nearest * closeness && *range <= lens_.farthest * closeness;
    }

    /// A corner's ray in the camera's frame.
    struct CornerRay {
        Vec3 start;
        Vec3 direction;
    };

    CornerRay in_camera_frame(const Vec3& ray, const PixelRun& corner) const {
        if (!sensor_.moves()) {
            return {offset_, rotated_by(turn_, ray)};
        }
        const RollingShutter& shutter = sensor_.rolling_shutter();
        const double time = time_of_pixel(sensor_, corner.x, corner.y);
        return {offset_ + rotated_by(turn_, time * shutter.velocity),
                rotated_by(turn_, turned_by(time * shutter.angular_velocity, ray))};
    }

    /// A camera that moves needs each point at its true distance, and judges it in `expose`.
    static void list_corner(const PixelCorner& corner, const CornerRay& ray, CornerPoints& points,
                            std::uint8_t (&point_of)[4]) {
        for (std::size_t i = 0; i < 4; ++i) {
            if (corner.shared[i] == 0) {
                continue;
            }
            if (i == 0 || corner.shared[i] != corner.shared[i - 1]) {
                points.add(ray.start + ray.direction / corner.shared[i]);
            }
            point_of[i] = static_cast<std::uint8_t>(points.count - 1);
        }
    }

    /// Moves listed points by their times, and leaves them as `place_corner` would.
    void expose(std::span<const PixelCorner> corners, CornerPoints& points,
                std::uint8_t (*point_of)[4]) const {
        const OutputArrays listed = {points.x + 1, points.y + 1, points.z + 1, nullptr};
        move_to_exposure(camera_, Moved::points, own_frame, {listed.x, listed.y, listed.z, nullptr},
                         points.count - 1, listed);
        points.count = 1;
        for (std::size_t k = 0; k < corners.size(); ++k) {
            for (std::size_t i = 0; i < 4; ++i) {
                const std::size_t at = point_of[k][i];
                if (at == points.count) {
                    points.add(points.z[at] < clip_limit ? corners[k].shared[i] * points[at]
                                                         : points[0]);
                }
                if (!is_within_limits(range_if_ahead(points[at]), corners[k].own[i])) {
                    point_of[k][i] = 0;
                }
            }
        }
    }

    /// A point is taken times its closeness, which moves no pixel and spares a division.
    void place_corner(const PixelCorner& corner, const CornerRay& ray, CornerPoints& points,
                      std::uint8_t (&point_of)[4]) const {
        std::optional<double> range;
        for (std::size_t i = 0; i < 4; ++i) {
            if (i == 0 || corner.shared[i] != corner.shared[i - 1]) {
                const Vec3 p = out_of_rings(lens_.warp.field.rings,
                                            ray.direction + corner.shared[i] * ray.start);
                range = corner.shared[i] != 0 ? range_if_ahead(p) : std::nullopt;
                if (range) {
                    points.add(p);
                }
            }
            if (is_within_limits(range, corner.own[i])) {
                point_of[i] = static_cast<std::uint8_t>(points.count - 1);
            }
        }
    }

    void image_corners(const PixelCorner* corners, Range columns, std::size_t row,
                       CornerRow& out) const {
        float rays[3][most_corners];
        PixelRun run = pixel_run_of(sensor_, columns.first, row);
        run.x -= 0.5f;
        run.y -= 0.5f;
        find_rays_of_run(sensor_, form_, run, columns.count, {rays[0], rays[1], rays[2], nullptr});

        CornerPoints points;
        points.add({0, 0, clip_limit}); // It has no pixel, and stands for every missing corner.
        std::uint8_t point_of[most_corners][4] = {};
        for (std::size_t k = 0; k < columns.count; ++k, ++run.x) {
            Vec3 ray = {rays[0][k], rays[1][k], rays[2][k]};
            if (std::isnan(ray.x) && corners[k].shared != std::array<float, 4>{}) {
                ray = ray_near(run);
            }
            if (std::isnan(ray.x)) {
                continue;
            }
            const CornerRay placed = in_camera_frame(ray, run);
            if (camera_.moves()) {
                list_corner(corners[k], placed, points, point_of[k]);
            } else {
                place_corner(corners[k], placed, points, point_of[k]);
            }
        }
        if (camera_.moves()) {
            expose({corners, columns.count}, points, point_of);
        }

        float x[CornerPoints::room];
        float y[CornerPoints::room];
        float depth[CornerPoints::room];
        float inv_depth[CornerPoints::room];
        kernels_for<CalibratedKernels>(sensor_.options())
            .project(own_frame, lens_, {points.x, points.y, points.z, nullptr}, points.count,
                     {x, y, depth, inv_depth, nullptr, false});
        for (std::size_t k = 0; k < columns.count; ++k) {
            for (std::size_t i = 0; i < 4; ++i) {
                const std::size_t at = point_of[k][i];
                const bool has_pixel = at != 0 && std::isless(std::abs(x[at]) + std::abs(y[at]),
                                                              PatchCorner::farthest);
                out[k][i] = {x[at] - first_center_, y[at] - first_center_,
                             has_pixel ? corners[k].own[i] * inv_depth[at] : 0};
            }
        }
    }

    const CalibratedCamera& sensor_;
    CalibratedCamera camera_; // With the sensor's options.
    DepthLift lift_;
    DepthMeasure measure_;
    RayForm form_;
    PreparedLens lens_;
    Mat4 turn_;   // From the sensor's frame to the camera's,
    Vec3 offset_; // and the sensor's place in that.
    float first_center_;
    std::size_t first_index_;
    StepRule rule_;
};

} // namespace

Result<void> register_depth(const DepthUnprojector& sensor, const SensorDepth& depth,
                            const CalibratedCamera& camera, PointImage& image,
                            const RegisterOptions& options) noexcept {
    const CloudCamera viewpoint(camera);
    ImageState& state = image.internal_state();
    FRUSTA_CHECK(check_sensor_depth(sensor, depth), mapping_onto(state, viewpoint),
                 check_comparable(state, viewpoint));
    FRUSTA_CHECK(unless(std::isfinite(options.roughness) && options.roughness >= 0,
                        Error::invalid_tolerance),
                 unless(options.first_index <= UINT32_MAX - depth.width * depth.height,
                        Error::too_many_elements));

    note_draw(viewpoint, state);
    state.journal_is_whole = false;
    state.has_points = true; // A sensor's pixels are as rough as points.

    const Registration registration(sensor, depth, camera, options);
    constexpr std::size_t width = SurfaceTile::most_columns;
    constexpr std::size_t height = SurfaceTile::most_rows;
    const std::size_t across = divide_up(depth.width, width);
    const Tasks tasks(sensor.camera().options().parallel, across * divide_up(depth.height, height),
                      work_of_a_patch * width * height);
    std::optional<SphereMap> sphere = viewpoint.sphere();
    for (std::size_t axis = 0; sphere && axis < 2; ++axis) {
        sphere->center[axis] -= image_edge(camera.lens()) + 0.5;
    }
    const PatchPlotter plotter(
        state, tasks.count() > 1 ? PixelAccess::shared : PixelAccess::exclusive, sphere);
    tasks.for_each([&](Range tiles) {
        for (std::size_t tile = tiles.first; tile < tiles.end(); ++tile) {
            const std::size_t left = tile % across * width;
            const std::size_t top = tile / across * height;
            registration.draw_tile({left, std::min(width, depth.width - left)},
                                   {top, std::min(height, depth.height - top)}, plotter);
        }
    });
    return {};
}

} // namespace frusta
