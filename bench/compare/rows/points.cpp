// The rows of a point-cloud viewer. A frame is clearing the image, drawing, and reading it out.
#include "compare/family.hpp"
#include "peers/points/job.hpp"
#include "support/lidar.hpp"
#include "support/scene.hpp"

#include <frusta/adapters/openmp.hpp>
#include <frusta/cameras.hpp>
#include <frusta/point_image.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>
#include <stdexcept>
#include <tuple>

namespace bench {
namespace {

using frusta::BakedStore;
using frusta::PointImage;

constexpr double viewer_density = 5;

/// Hills of 32 by 20 units, with the points in no order.
frusta::VertexStore make_hills(std::size_t count) {
    auto hills = frusta::VertexStore::create(count).value();
    std::minstd_rand random(1); // NOLINT(cert-msc51-cpp): every run gets the same cloud
    std::uniform_real_distribution<float> signed_unit(-1, 1);
    for (std::size_t i = 0; i < count; ++i) {
        const float x = hills.x()[i] = 16 * signed_unit(random);
        const float z = hills.z()[i] = 10 * signed_unit(random);
        hills.y()[i] = std::sin(x * 0.5F) * std::cos(z * 0.7F);
    }
    return hills;
}

/// A scan of a town, `blocks` blocks a side: streets 12 m wide between houses of 28 by 28 m that
/// are 10 to 30 m high. Ground, walls and roofs all have one density, and the points have no order.
frusta::VertexStore make_town(std::size_t count, int blocks) {
    constexpr float pitch = 40;
    constexpr float house = 28;
    constexpr float tallest = 30;
    auto town = frusta::VertexStore::create(count).value();
    std::minstd_rand random(1); // NOLINT(cert-msc51-cpp): as above
    std::uniform_real_distribution<float> unit(0, 1);
    std::uniform_int_distribution<int> any_block(0, blocks - 1);
    for (std::size_t i = 0; i < count;) {
        const int column = any_block(random);
        const int row = any_block(random);
        const float height = 10 + 2 * static_cast<float>((7 * column + 5 * row) % 11);
        float x = pitch * unit(random);
        float z = pitch * unit(random);
        float y = x < house && z < house ? height : 0;
        if (unit(random) * (pitch * pitch + 4 * house * tallest) > pitch * pitch) {
            const float along = house * unit(random);
            const float wall = unit(random) < 0.5F ? 0 : house;
            std::tie(x, z) = unit(random) < 0.5F ? std::pair(along, wall) : std::pair(wall, along);
            y = tallest * unit(random);
            if (y >= height) {
                continue;
            }
        }
        town.x()[i] =
            x + pitch * (static_cast<float>(column) - 0.5F * static_cast<float>(blocks)) + 6;
        town.y()[i] = y;
        town.z()[i++] = -z - pitch * static_cast<float>(row);
    }
    return town;
}

/// At the height of an eye, from the near end of the town's middle street.
frusta::Mat4 down_the_street() {
    const frusta::PerspectiveLens lens = {
        .fov_y = frusta::radians(60), .aspect = 16.0 / 9, .z_near = 1, .z_far = 2000};
    return frusta::perspective(lens, conventions).value() *
           frusta::look_at({0, 1.7, 0}, {1, 2.7, -10}, {0, 1, 0}, conventions).value();
}

/// Looks down on the hills at a slant. All are in view, and fill about half of the picture. The
/// near plane is far out, so that few depths tie and peers agree on which point wins.
frusta::Mat4 over_the_hills() {
    const frusta::PerspectiveLens lens = {
        .fov_y = frusta::radians(30), .aspect = 16.0 / 9, .z_near = 25, .z_far = 100};
    return frusta::perspective(lens, conventions).value() *
           frusta::look_at({2, 38, 22}, {0, 0, 1}, {0, 1, 0}, conventions).value();
}

/// An image, and the rows that every contender reads it out to.
class Viewer {
public:
    Viewer(const Trial& trial, const frusta::Mat4& matrix, std::uint32_t width = 1280,
           std::uint32_t height = 720)
        : width_(trial.effort() == Effort::check ? width / 10 : width),
          height_(trial.effort() == Effort::check ? height / 10 : height), matrix_(matrix),
          image_(PointImage::create(width_, height_).value()), depth_(pixels(), Use::output),
          index_(pixels(), Use::output) {}

    std::size_t pixels() const { return std::size_t{width_} * height_; }

    frusta::Projector projector(const frusta::Options& options) const {
        return frusta::Projector::create(matrix_, frusta::Viewport::sized(width_, height_),
                                         conventions, options)
            .value();
    }

    /// A call that makes one frame. It borrows the cloud.
    auto frame(const frusta::Options& options, const frusta::CloudRef& cloud,
               const frusta::DrawOptions& how = {}) {
        return [this, camera = projector(options), cloud, how] {
            image_.clear();
            frusta::draw_points(camera, cloud, image_, how).value();
            image_.read({.depth = depth_, .index = index_}, camera.options()).value();
            return pixels();
        };
    }

    PointFrame job_for(const Buffer<float>& packed) const {
        PointFrame job = {{},      packed.data(), packed.size() / 3, width_,
                          height_, depth_.data(), index_.data()};
        to_floats(matrix_, job.matrix);
        return job;
    }

    enum class Agreement { same_points, same_pixels_lit };

    /// Compares with a z-buffer over `project_visible`. Peers round in their own ways, and a level
    /// of detail draws other points, so 98.5% of the lit pixels must agree.
    Outputs outputs(const frusta::Positions& points, Agreement agreement) const {
        const auto judge = [this, agreement, winners = winners_among(points)](std::size_t) {
            std::size_t lit = 0;
            std::size_t wrong = 0;
            for (std::size_t i = 0; i < pixels(); ++i) {
                const bool is_lit = winners[i] != PointImage::no_point;
                const bool agrees = agreement == Agreement::same_points
                                        ? index_[i] == winners[i]
                                        : (index_[i] != PointImage::no_point) == is_lit;
                lit += is_lit ? 1U : 0U;
                wrong += agrees && (depth_[i] <= 1) == is_lit ? 0U : 1U;
            }
            if (lit == 0 || 1000 * wrong > 15 * lit) {
                throw std::runtime_error(std::to_string(wrong) + " pixels are wrong, of " +
                                         std::to_string(lit) + " lit");
            }
        };
        const auto spoil = [this] {
            std::ranges::fill(depth_, 2.0F);
            std::ranges::fill(index_, 0);
        };
        return {points.size(), spoil, judge};
    }

private:
    std::vector<std::uint32_t> winners_among(const frusta::Positions& points) const {
        std::vector<std::uint32_t> winners(pixels(), PointImage::no_point);
        std::vector<float> nearest(pixels(), 2);
        float x[kibi];
        float y[kibi];
        float depth[kibi];
        std::uint32_t index[kibi];
        const auto plot = [&](std::size_t count) {
            for (std::size_t i = 0; i < count; ++i) {
                const std::uint32_t pixel =
                    std::min(static_cast<std::uint32_t>(y[i]), height_ - 1) * width_ +
                    std::min(static_cast<std::uint32_t>(x[i]), width_ - 1);
                if (depth[i] < nearest[pixel]) {
                    nearest[pixel] = depth[i];
                    winners[pixel] = index[i];
                }
            }
        };
        frusta::project_visible_in_pieces(projector({}), points,
                                          {.x = x, .y = y, .depth = depth, .index = index}, plot)
            .value();
        return winners;
    }

    std::uint32_t width_;
    std::uint32_t height_;
    frusta::Mat4 matrix_;
    PointImage image_;
    Buffer<float> depth_;
    Buffer<std::uint32_t> index_;
};

/// The target is set against the usual loop, built for this machine.
void draw_case(Trial& trial, std::size_t count, const frusta::VertexStore& cloud, Viewer viewer,
               const std::string& variant) {
    const Buffer<float> packed = interleave(cloud, 3);
    const auto positions = frusta::Positions::packed(packed.data(), cloud.size());
    const Outputs outputs = viewer.outputs(positions, Viewer::Agreement::same_points);
    std::vector all = {
        contender("frusta", Role::subject, outputs, viewer.frame(trial.options(), positions))};
    trial.add_peers(all, outputs, PlainDrawJob{viewer.job_for(packed)});
    for (Contender& plain : all) {
        plain.role = plain.role == Role::rival ? Role::baseline : plain.role;
    }
    const Buffer<std::uint64_t> words(viewer.pixels() + 1, Use::output);
    trial.add_peers(all, outputs, StagedDrawJob{viewer.job_for(packed), words.data()});
    trial.run(count, all, variant);
}

void draw_row(Trial& trial) {
    constexpr std::size_t count = 4 * mebi;
    draw_case(trial, count, make_cloud(trial.size(count)), {trial, camera_matrix()},
              "half in view");
    draw_case(trial, count, make_hills(trial.size(count)), {trial, over_the_hills()},
              "all in view");
}

void draw_sweep_row(Trial& trial) {
    draw_case(trial, lidar_sweep_points, make_lidar_sweep(trial.size(lidar_sweep_points)),
              {trial, camera_matrix(), 1242, 375}, "");
}

/// Bakes, and is judged by the picture that the store then gives.
Contender baking(const std::string& name, Role role, const frusta::Options& options,
                 const frusta::VertexStore& cloud, Viewer& viewer, const Outputs& outputs) {
    const auto bake = [&cloud, options] { return BakedStore::create(cloud, {}, options).value(); };
    const auto check = [bake, outputs, &viewer] {
        const BakedStore baked = bake();
        outputs.spoil();
        outputs.judge(viewer.frame({}, baked)());
    };
    return {name, role, cloud.size(), repeated(bake), check};
}

void bake_row(Trial& trial) {
    for (const std::size_t count : {2 * mebi, 16 * mebi}) {
        const frusta::VertexStore cloud = make_cloud(trial.size(count));
        Viewer viewer(trial, camera_matrix());
        std::vector all = {baking("frusta", Role::subject, trial.options(), cloud, viewer,
                                  viewer.outputs(cloud, Viewer::Agreement::same_points))};

        const Buffer<std::uint64_t> keys(cloud.size(), Use::input);
        const Buffer<std::uint64_t> sorted(cloud.size(), Use::output);
        std::ranges::generate(keys, std::mt19937_64(1)); // NOLINT(cert-msc51-cpp): as above
        const auto sum = [](const Buffer<std::uint64_t>& values) {
            return std::accumulate(values.begin(), values.end(), std::uint64_t{0});
        };
        const auto judge = [&](std::size_t) {
            if (!std::ranges::is_sorted(sorted) || sum(sorted) != sum(keys)) {
                throw std::runtime_error("the keys are not sorted");
            }
        };
        trial.add_peers(all, {keys.size(), [&] { std::ranges::fill(sorted, 0); }, judge},
                        SortKeysJob{keys.data(), sorted.data(), keys.size()});
        // The sort has no use for wider instructions, so one build of it is enough.
        all.resize(2);
        all.back().role = Role::baseline;
        trial.run(count, all);
    }
}

void detail_row(Trial& trial) {
    constexpr std::size_t count = 32 * mebi;
    // When only checking, still enough for most points to be left out.
    const frusta::VertexStore hills = make_hills(trial.effort() == Effort::check ? 200'001 : count);
    const BakedStore baked = BakedStore::create(hills).value();
    Viewer viewer(trial, over_the_hills());
    const Outputs outputs = viewer.outputs(hills, Viewer::Agreement::same_pixels_lit);
    trial.run(count, {contender("5 points a pixel", Role::subject, outputs,
                                viewer.frame(trial.options(), baked, {viewer_density})),
                      contender("every point", Role::baseline, outputs,
                                viewer.frame(trial.options(), baked))});
}

/// The open ground is seen from above, where none of it hides any other.
void town_case(Trial& trial, std::size_t count, int blocks) {
    Viewer street(trial, down_the_street());
    Viewer air(trial, over_the_hills());
    const auto frames = [&](const char* name, Role role, Viewer& viewer,
                            const frusta::VertexStore& cloud, BakedStore& baked) {
        baked = BakedStore::create(cloud).value();
        return contender(name, role, viewer.outputs(cloud, Viewer::Agreement::same_points),
                         viewer.frame(trial.options(), baked));
    };
    BakedStore baked[2];
    std::vector all = {
        frames("a town", Role::subject, street, make_town(trial.size(count), blocks), baked[0])};
    all.push_back(
        frames("open ground", Role::baseline, air, make_hills(trial.size(count)), baked[1]));
    trial.run(count, all);
}

void hidden_blocks_row(Trial& trial) {
    town_case(trial, 16 * mebi, 16);
}

/// Ten times the points, on ten times the area.
void hidden_blocks_large_row(Trial& trial) {
    town_case(trial, 160 * mebi, 50);
}

/// Notes the most that was in use at once.
struct MeteredMemory {
    std::size_t in_use = 0;
    std::size_t peak = 0;

    frusta::Allocator allocator() {
        const auto allocate = [](void* self, std::size_t bytes, std::size_t alignment) {
            auto& meter = *static_cast<MeteredMemory*>(self);
            meter.peak = std::max(meter.peak, meter.in_use += bytes);
            return ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
        };
        const auto deallocate = [](void* self, void* block, std::size_t bytes,
                                   std::size_t alignment) {
            static_cast<MeteredMemory*>(self)->in_use -= bytes;
            ::operator delete (block, std::align_val_t{alignment});
        };
        return {allocate, deallocate, this};
    }
};

/// "80 MB kept, 91 at the peak"
std::string memory_for_baking(const frusta::VertexStore& cloud, const frusta::Options& options) {
    MeteredMemory meter;
    const BakedStore baked = BakedStore::create(cloud, meter.allocator(), options).value();
    const auto megabytes = [](std::size_t bytes) {
        return std::to_string((bytes + 500'000) / 1'000'000);
    };
    return megabytes(meter.in_use) + " MB kept, " + megabytes(meter.peak) + " at the peak";
}

void viewer_row(Trial& trial) {
    const frusta::Options& one = trial.options();
    frusta::Options two = one;
    omp_set_num_threads(2);
    two.parallel = frusta::openmp_parallel_for();
    for (const std::size_t count : {std::size_t{5'000'000}, std::size_t{50'000'000}}) {
        const frusta::VertexStore hills = make_hills(trial.size(count));
        Viewer viewer(trial, over_the_hills());
        const Outputs outputs = viewer.outputs(hills, Viewer::Agreement::same_pixels_lit);
        trial.run(count,
                  {baking("two threads: " + memory_for_baking(hills, two), Role::subject, two,
                          hills, viewer, outputs),
                   baking("one thread: " + memory_for_baking(hills, one), Role::baseline, one,
                          hills, viewer, outputs)},
                  "baking");

        const auto frames = [&](const frusta::CloudRef& cloud, const frusta::DrawOptions& how,
                                const std::string& variant) {
            trial.run(
                count,
                {contender("two threads", Role::subject, outputs, viewer.frame(two, cloud, how)),
                 contender("one thread", Role::baseline, outputs, viewer.frame(one, cloud, how))},
                variant);
        };
        const BakedStore baked = BakedStore::create(hills, {}, two).value();
        frames(hills, {}, "a frame, unbaked");
        frames(baked, {}, "a frame, baked");
        frames(baked, {viewer_density}, "a frame, 5 points a pixel");
    }
}

const RowFamily point_rows(
    80, {{"draw", "shuffled points to a depth and index image", draw_row, 3.5, 10, Role::baseline},
         {"bake", "baking, against sorting as many 64-bit keys", bake_row, 1, 3, Role::baseline},
         {"detail", "5 baked points for a pixel, against every point", detail_row, 2.5, 10,
          Role::baseline},
         {"hidden-blocks", "a baked town from the street, against open ground", hidden_blocks_row,
          3, 8, Role::baseline},
         {"hidden-blocks-large", "the same with 160 Mi points", hidden_blocks_large_row, 0, 0,
          Role::baseline, Runs::when_named},
         {"draw-sweep", "a LiDAR sweep to a 1242 by 375 image", draw_sweep_row, 0, 0,
          Role::baseline, Runs::when_named},
         {"viewer", "5 and 50 million points, on two threads against one", viewer_row, 0, 0,
          Role::baseline, Runs::when_named}});

} // namespace
} // namespace bench
