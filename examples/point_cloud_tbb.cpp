// Four million points on oneTBB's threads: projected, baked so that a close view skips most, and
// drawn into an image.
#include "expect.hpp"

#include <frusta/adapters/tbb.hpp>
#include <frusta/frusta.hpp>
#include <frusta/point_image.hpp>

#include <algorithm>
#include <vector>

frusta::VertexStore rolling_hills(std::size_t side) {
    auto cloud = frusta::VertexStore::create(side * side).value();
    const std::span<float> x = cloud.x();
    const std::span<float> y = cloud.y();
    const std::span<float> z = cloud.z();
    for (std::size_t row = 0, i = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column, ++i) {
            x[i] = static_cast<float>(column);
            z[i] = static_cast<float>(row);
            y[i] = 20 * std::sin(x[i] / 90) * std::cos(z[i] / 70);
        }
    }
    return cloud;
}

int main() {
    const frusta::VertexStore cloud = rolling_hills(2000);

    const auto conventions = frusta::Conventions::direct3d();
    const auto view = frusta::look_at({1000, 80, 800}, {1000, 0, 1000}, {0, 1, 0}, conventions);
    const auto lens = frusta::perspective(
        {.fov_y = frusta::radians(50), .aspect = 16.0 / 9, .z_near = 1, .z_far = 500}, conventions);
    const frusta::Mat4 matrix = lens.value() * view.value();
    const auto viewport = frusta::Viewport::sized(1920, 1080);

    // Every call on this projector now spreads its work over TBB's threads.
    const frusta::Options options = {.parallel = frusta::tbb_parallel_for()};
    const auto projector =
        frusta::Projector::create(matrix, viewport, conventions, options).value();
    auto screen = frusta::ScreenStore::create(cloud.size()).value();
    projector.project(cloud, screen).value();

    // A cloud that never changes is worth baking. Then make exactly the room that the view needs.
    const auto baked = frusta::BakedStore::create(cloud, {}, options).value();
    const std::size_t visible = frusta::count_visible(projector, baked).value();
    std::vector<float> x(visible);
    std::vector<float> y(visible);
    std::vector<std::uint32_t> index(visible);
    frusta::project_visible(projector, baked, {.x = x, .y = y, .index = index}).value();

    const auto unflagged = std::count(screen.flags().begin(), screen.flags().end(), 0);
    expect(visible > 0 && visible == static_cast<std::size_t>(unflagged), "both find as many");
    for (std::size_t i = 0; i < visible; ++i) {
        expect(x[i] == screen.x()[index[i]] && y[i] == screen.y()[index[i]],
               "neither threads nor baking change a bit");
    }

    // A viewer needs no list of points: it draws them, and colours each pixel by its index.
    auto image = frusta::PointImage::create(1920, 1080).value();
    const auto indices_of = [&](const frusta::CloudRef& points) {
        std::vector<std::uint32_t> pixels(image.width() * image.height());
        image.clear();
        frusta::draw_points(projector, points, image, {.size_in_world = 1}).value();
        image.read({.index = pixels}, options).value();
        return pixels;
    };
    const std::vector<std::uint32_t> frame = indices_of(baked);
    expect(frame.back() != frusta::PointImage::no_point, "the ground fills the bottom corner");
    expect(frame == indices_of(cloud), "baking changes no pixel");
    std::printf("%zu of %zu points are in view; %zu threads, %s\n", visible, cloud.size(),
                options.parallel.workers, frusta::name(projector.backend()));
}
