#include "ops/raster/moving_rays.hpp"

#include "camera/poses.hpp"
#include "exec/tasks.hpp"
#include "kernels/points/pixel_words.hpp"
#include "math/vec3_math.hpp"
#include "ops/calibrated/image_measure.hpp"
#include "ops/calibrated/motion.hpp"
#include "ops/calibrated/way_back.hpp"
#include "ops/clouds/plotter.hpp"
#include "ops/mesh/assembly.hpp"
#include "ops/raster/sorted_rays.hpp"
#include "ops/transform/handedness.hpp"

namespace frusta::detail {
namespace {

/// At most one block, along a row. `z` gets how far each goes along the axis that the camera then
/// has.
void find_moving_rays(const CalibratedCamera& camera, std::size_t column, std::size_t row,
                      std::size_t count, MovingRay* out, float* z) {
    Block found;
    const OutputArrays rays = found.arrays();
    const PixelRun run = pixel_run_of(camera, column, row);
    find_rays_of_run(camera, rays_for_depths(DepthMeasure::distance), run, count, rays);
    std::copy_n(rays.z, count, z);
    move_from_exposure(camera, Moved::directions, run.x, run.y, count, rays);
    for (std::size_t i = 0; i < count; ++i) {
        const double time = time_of_pixel(camera, run.x + static_cast<double>(i), run.y);
        out[i] = {{rays.x[i], rays.y[i], rays.z[i]}, static_cast<float>(time)};
    }
}

} // namespace

/// Draws to some rows of the image, one triangle at a time.
///
/// A ray passes an edge on the side that `direction . (still + time * drift)` gives. The two
/// triangles at an edge get exactly opposite numbers, so they leave no crack.
class MovingRays::Caster {
public:
    Caster(const MovingRays& rays, ImageState& image, Range rows)
        : rays_(rays), lens_(rays.camera_->internal_lens()), pixels_(pixels_of(image)), rows_(rows),
          velocity_(rays.camera_->rolling_shutter().velocity), speed_(portable_length(velocity_)),
          key_flip_(key_flip_for(image.scale)),
          holds_distance_(nearness_measure_of(*rays.camera_) == DepthMeasure::distance) {}

    /// The triangle is seen only from where its volume with the camera, times `kept_sign`, is not
    /// negative. That volume is positive if its corners run clockwise.
    void draw(const Vec3 (&corners)[3], double kept_sign, std::uint32_t number) {
        center_ = (corners[0] + corners[1] + corners[2]) / 3;
        double square = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const Vec3& from = corners[k];
            const Vec3& to = corners[(k + 1) % 3];
            edges_[k] = {cross(from, to), cross(velocity_, from - to)};
            square = std::max(square, dot(from - center_, from - center_));
        }
        radius_ = std::sqrt(square);
        normal_ = cross(corners[1] - corners[0], corners[2] - corners[0]);
        volume_ = dot(corners[0], normal_);
        volume_drift_ = -dot(velocity_, normal_);
        kept_sign_ = kept_sign;
        number_ = number;
        visit(rays_.top_, 0, 0);
    }

private:
    struct Edge {
        Vec3 still, drift;
    };

    static Vec3 magnitudes(const Vec3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

    bool may_meet(const Node& node) const {
        if (node.low[0] > node.high[0]) {
            return false;
        }
        constexpr double rounding = 0x1p-20;
        const Vec3 low = {node.low[0], node.low[1], node.low[2]};
        const Vec3 high = {node.high[0], node.high[1], node.high[2]};
        const Vec3 middle = 0.5 * (low + high);
        const Vec3 half = high - middle + Vec3{rounding, rounding, rounding};
        const double time = 0.5 * (double{node.low[3]} + node.high[3]);
        const double delay = node.high[3] - time + rounding * std::abs(time);

        // The sphere around the triangle lies within sqrt(2) times its sine of one direction.
        const Vec3 toward = center_ - time * velocity_;
        const double distance = portable_length(toward);
        const double radius = radius_ + delay * speed_;
        const Vec3 gap = magnitudes(toward - distance * middle) - distance * half;
        if (distance > radius && std::max({gap.x, gap.y, gap.z}) > 1.42 * radius) {
            return false;
        }

        const double volume = volume_ + time * volume_drift_;
        const double doubt = delay * std::abs(volume_drift_);
        bool clockwise = kept_sign_ >= 0 && volume + doubt >= 0;
        bool counter_clockwise = kept_sign_ <= 0 && volume - doubt <= 0;
        for (const Edge& edge : edges_) {
            const Vec3 across = edge.still + time * edge.drift;
            const double side = dot(middle, across);
            const double spread = dot(half, magnitudes(across) + delay * magnitudes(edge.drift)) +
                                  delay * std::abs(dot(middle, edge.drift));
            clockwise = clockwise && side + spread >= 0;
            counter_clockwise = counter_clockwise && side - spread <= 0;
        }
        return clockwise || counter_clockwise;
    }

    void cast(std::size_t pixel) const {
        const MovingRay& ray = rays_.rays()[pixel];
        if (std::isnan(ray.direction[0])) {
            return;
        }
        const Vec3 direction = {ray.direction[0], ray.direction[1], ray.direction[2]};
        const double volume = volume_ + ray.time * volume_drift_;
        const double sign = volume < 0 ? -1 : 1;
        for (const Edge& edge : edges_) {
            if (sign * dot(direction, edge.still + ray.time * edge.drift) < 0) {
                return;
            }
        }
        const double approach = sign * dot(direction, normal_);
        if (sign * kept_sign_ < 0 || volume == 0 || !(sign * volume < approach * clip_limit)) {
            return;
        }
        const double distance = sign * volume / approach;
        const double z = distance * rays_.z()[pixel];
        const double range = lens_.wide ? distance : z;
        if (lens_.nearest <= range && range <= lens_.farthest) {
            const auto nearness = static_cast<float>(holds_distance_ ? distance : z);
            keep_least(pixels_[pixel], pixel_word(key_of_nearness(nearness, key_flip_), number_));
        }
    }

    // NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than `most_levels`
    void visit(std::size_t level, std::size_t column, std::size_t row) const {
        const std::size_t side = leaf_side << level;
        const std::size_t top = std::max(row * side, rows_.first);
        const std::size_t bottom = std::min((row + 1) * side, rows_.end());
        const std::size_t left = column * side;
        if (top >= bottom || left >= rays_.width_ || !may_meet(rays_.node(level, column, row))) {
            return;
        }
        for (std::size_t i = 0; level != 0 && i < 4; ++i) {
            visit(level - 1, 2 * column + i % 2, 2 * row + i / 2);
        }
        for (std::size_t y = top; level == 0 && y < bottom; ++y) {
            for (std::size_t x = left; x < std::min(left + side, rays_.width_); ++x) {
                cast(y * rays_.width_ + x);
            }
        }
    }

    const MovingRays& rays_;
    const PreparedLens& lens_;
    std::uint64_t* pixels_;
    Range rows_;
    Vec3 velocity_;
    double speed_;
    std::uint32_t key_flip_;
    bool holds_distance_;

    Edge edges_[3];
    Vec3 center_;
    Vec3 normal_;
    double radius_ = 0;
    double volume_ = 0;
    double volume_drift_ = 0;
    double kept_sign_ = 0;
    std::uint32_t number_ = 0;
};

MovingRays::MovingRays(const CalibratedCamera& camera, const ImageState& image) noexcept
    : camera_(&camera), width_(image.width), height_(image.height),
      memory_(1, 0, image.pixels.allocator()) {
    levels_[0] = {0, divide_up(width_, leaf_side), divide_up(height_, leaf_side)};
    for (; levels_[top_].columns * levels_[top_].rows > 1; ++top_) {
        const auto [first, columns, rows] = levels_[top_];
        levels_[top_ + 1] = {first + columns * rows, divide_up(columns, 2), divide_up(rows, 2)};
    }
}

Result<MovingRays> MovingRays::of(const CalibratedCamera& camera,
                                  const ImageState& image) noexcept {
    static_assert(leaf_side << (most_levels - 1) >= PointImage::max_side);
    MovingRays made(camera, image);
    const std::size_t words = (sizeof(MovingRay) / sizeof(float) + 1) * image.width * image.height +
                              sizeof(Node) / sizeof(float) * (made.levels_[made.top_].first + 1);
    FRUSTA_CHECK(made.memory_.resize(words, Columns::NewElements::unset));
    made.fill();
    return made;
}

void MovingRays::fill() const {
    const CalibratedCamera camera = with_portable_rays(*camera_);
    const PixelRows image = {width_, height_};
    Tasks(camera.options().parallel, image.size(), work_of_a_ray).for_each([&](Range pixels) {
        image.for_each_run(pixels, block_size, [&](Range run, std::size_t column, std::size_t row) {
            find_moving_rays(camera, column, row, run.count, rays() + run.first, z() + run.first);
        });
    });

    constexpr float huge = clip_limit;
    std::fill_n(&node(0, 0, 0), levels_[top_].first + 1,
                Node{{huge, huge, huge, huge}, {-huge, -huge, -huge, -huge}});
    const auto widen = [](Node& box, const Node& part) {
        for (std::size_t i = 0; i < 4; ++i) {
            box.low[i] = std::min(box.low[i], part.low[i]);
            box.high[i] = std::max(box.high[i], part.high[i]);
        }
    };
    for (std::size_t row = 0; row < height_; ++row) {
        for (std::size_t column = 0; column < width_; ++column) {
            MovingRay& ray = rays()[row * width_ + column];
            // A lens's size need not be whole, and a last centre may lie beyond it.
            if (static_cast<double>(column) + 0.5 >= camera.lens().width ||
                static_cast<double>(row) + 0.5 >= camera.lens().height) {
                ray.direction[0] = std::numeric_limits<float>::quiet_NaN();
            }
            const auto [x, y, z] = ray.direction;
            if (!std::isnan(x)) {
                widen(node(0, column / leaf_side, row / leaf_side),
                      {{x, y, z, ray.time}, {x, y, z, ray.time}});
            }
        }
    }
    for (std::size_t level = 0; level < top_; ++level) {
        for (std::size_t row = 0; row < levels_[level].rows; ++row) {
            for (std::size_t column = 0; column < levels_[level].columns; ++column) {
                widen(node(level + 1, column / 2, row / 2), node(level, column, row));
            }
        }
    }
}

void MovingRays::draw(const MeshList& meshes, const DrawTriangleOptions& options,
                      ImageState& image) const noexcept {
    const double kept_sign = kept_winding(options);
    const auto draw_mesh = [&](Caster& caster, std::size_t draw, std::size_t first_number) {
        Mesh spare;
        const Mesh& mesh = meshes.mesh(draw, spare);
        const Mat4 model = meshes.model(draw).value_or(Mat4::identity());
        const Mat4 to_camera = matrix_of_pose(camera_->pose()) * model;
        const double sign = is_mirror(model) ? -kept_sign : kept_sign;
        const LoadStage loader(camera_->options(), mesh.positions);
        const Assembly assembly(mesh, 3);
        const auto base = base_vertex_of(mesh);
        std::size_t run_start = 0;
        for (std::size_t i = 0; i < assembly.size(); ++i) {
            std::uint32_t vertices[3];
            bool sound = true;
            run_start = assembly.assemble({i, 1}, run_start, {base, 0, vertices, &sound});
            Vec3 corners[3];
            for (std::size_t k = 0; sound && k < 3; ++k) {
                corners[k] = vertex_under(to_camera, loader, vertices[k]);
                sound = is_finite(corners[k]) && largest_magnitude(corners[k]) < clip_limit;
            }
            if (sound) {
                caster.draw(corners, sign, static_cast<std::uint32_t>(first_number + i));
            }
        }
    };
    Tasks(camera_->options().parallel, height_, width_ * work_of_a_ray, 2)
        .for_each([&](Range rows) {
            Caster caster(*this, image, rows);
            std::size_t number = options.first_index;
            for (std::size_t draw = 0; draw < meshes.size(); ++draw) {
                draw_mesh(caster, draw, number);
                number += meshes.triangles_of(draw);
            }
        });
}

} // namespace frusta::detail
