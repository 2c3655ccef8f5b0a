// Clouds, threads and pictures for the tests of baking, drawing and selection.
#pragma once

#include "support/platform.hpp"
#include "support/scenes.hpp"

#include <frusta/point_image.hpp>

#include <algorithm>

namespace frusta::test {

/// Three threads, which claim to be `workers`. The tasks are dealt to them from the last.
inline ParallelFor dealing_threads(std::size_t workers) {
    const auto run = [](void*, std::size_t count, ParallelFor::Task task, void* job) {
        Thread threads[3];
        for (std::size_t t = 0; t < std::size(threads); ++t) {
            threads[t] = Thread([=] {
                for (std::size_t done = t; done < count; done += 3) {
                    task(job, count - 1 - done);
                }
            });
        }
        for (Thread& thread : threads) {
            thread.join();
        }
    };
    return {.run = run, .workers = workers};
}

/// In the cube from -8 to 8, with some points repeated, some far away and some not finite.
inline Cloud awkward_cloud(Random& random, std::size_t count) {
    Cloud cloud = random_cloud(random, count);
    for (std::size_t i = 1; i < count; ++i) {
        if (random.one_in(10)) {
            std::copy_n(&cloud.floats[3 * random.below(i)], 3, &cloud.floats[3 * i]);
        } else if (random.one_in(100)) {
            cloud.floats[3 * i + random.below(3)] = random.special();
        }
    }
    return cloud;
}

/// Packed doubles: `cloud` moved by `origin`, with detail that no float there could hold.
inline std::vector<double> doubles_around(const Vec3& origin, const Cloud& cloud) {
    std::vector<double> doubles;
    for (std::size_t i = 0; i < cloud.size(); ++i) {
        const Vec3 point = cloud[i];
        doubles.insert(doubles.end(), {origin.x + point.x, origin.y + point.y, origin.z + point.z});
    }
    return doubles;
}

/// An image as it is read out.
struct Picture {
    std::vector<float> depth;
    std::vector<std::uint32_t> index;

    explicit Picture(std::size_t pixels)
        : depth(pixels, std::numeric_limits<float>::infinity()),
          index(pixels, PointImage::no_point) {}

    explicit Picture(const PointImage& image, const Options& options = {})
        : depth(image.width() * image.height(), -7), index(depth.size(), 7) {
        image.read({.depth = depth, .index = index}, options).value();
    }

    std::size_t lit() const {
        return index.size() -
               static_cast<std::size_t>(std::ranges::count(index, PointImage::no_point));
    }

    bool operator==(const Picture&) const = default;
};

inline Picture picture_of(const CameraRef& camera, const CloudRef& cloud, std::size_t width,
                          std::size_t height, const DrawOptions& options = {}) {
    PointImage image = PointImage::create(width, height).value();
    draw_points(camera, cloud, image, options).value();
    return Picture(image);
}

/// What `project_visible` gives.
struct PointList {
    std::vector<float> x, y, depth, inv_w;
    std::vector<std::uint32_t> index;

    template <class AnyCamera, class AnyCloud>
    PointList(const AnyCamera& camera, const AnyCloud& cloud, double margin = 0)
        : x(count_visible(camera, cloud, {margin}).value()), y(x), depth(x), inv_w(x),
          index(x.size()) {
        project_visible(camera, cloud, {x, y, depth, inv_w, index}, {margin}).value();
    }

    std::size_t size() const { return index.size(); }
};

} // namespace frusta::test
