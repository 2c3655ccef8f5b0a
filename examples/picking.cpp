// What is under the mouse? By a ray, by a depth buffer's value, and by a dragged rectangle.
#include "expect.hpp"

#include <frusta/frusta.hpp>

#include <optional>
#include <vector>

struct Ball {
    float x;
    float y;
    float z;
    float radius;
};

struct Hit {
    std::size_t ball;
    double distance;
};

std::optional<Hit> first_hit(const frusta::Ray& ray, const std::vector<Ball>& balls) {
    std::optional<Hit> first;
    for (std::size_t i = 0; i < balls.size(); ++i) {
        const double x = balls[i].x - ray.origin.x;
        const double y = balls[i].y - ray.origin.y;
        const double z = balls[i].z - ray.origin.z;
        const double along = x * ray.direction.x + y * ray.direction.y + z * ray.direction.z;
        const double miss_squared = x * x + y * y + z * z - along * along;
        const double half_chord_squared = balls[i].radius * balls[i].radius - miss_squared;
        if (half_chord_squared >= 0) {
            const double distance = along - std::sqrt(half_chord_squared);
            if (distance >= 0 && distance < (first ? first->distance : ray.length)) {
                first = {i, distance};
            }
        }
    }
    return first;
}

int main() {
    const std::vector<Ball> balls = {{0, 0, -10, 3}, {0, 0, 0, 1}, {5, 5, 0, 1}, {0, 0, 20, 1}};

    // Reversed depth with no far plane, where picking by two unprojected points gives NaN.
    const auto conventions = frusta::Conventions::vulkan().reversed();
    const auto view = frusta::look_at({0, 0, 10}, {0, 0, 0}, {0, 1, 0}, conventions).value();
    const auto lens =
        frusta::perspective(
            {.fov_y = frusta::radians(90), .aspect = 1, .z_near = 1, .z_far = INFINITY},
            conventions)
            .value();
    const auto viewport = frusta::Viewport::sized(800, 800);
    const auto unprojector =
        frusta::Unprojector::create(lens * view, viewport, conventions).value();

    // The centre of the pixel in a column and a row lies half a pixel further on.
    const auto click = [&](int column, int row) {
        return first_hit(unprojector.pick_ray(column + 0.5, row + 0.5).value(), balls);
    };
    expect(click(400, 400).value().ball == 1, "the nearer of two balls in line is picked");
    expect(click(600, 200).value().ball == 2, "the ball at the upper right is picked");
    expect(!click(600, 600), "the sky is not picked");

    // The depth buffer holds 1 / 9 where the middle ball is nearest.
    const frusta::Vec3 surface = unprojector.unproject_point(400, 400, 1.0 / 9).value();
    expect(about(surface.x, 0) && about(surface.y, 0) && about(surface.z, 1),
           "the depth leads back to the ball's surface");

    // A rectangle dragged over the top right corner is a narrower lens, with its own frustum.
    const frusta::OffCenterLens corner = {
        .left = 0.4, .right = 1, .bottom = 0.4, .top = 1, .z_near = 1, .z_far = INFINITY};
    const auto narrow = frusta::perspective_off_center(corner, conventions).value();
    const auto frustum = frusta::Frustum::create(narrow * view, conventions).value();
    std::vector<std::uint32_t> selected(balls.size());
    selected.resize(
        frustum.cull(frusta::Spheres::interleaved(&balls[0].x, balls.size()), selected).value());
    expect(selected == std::vector<std::uint32_t>{2}, "the rectangle selects one ball");
    std::printf("The rectangle selects ball %u\n", selected[0]);
}
