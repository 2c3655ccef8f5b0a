// Sorts a million splats for a camera that circles them, as a viewer does before each frame.
#include "expect.hpp"

#include <frusta/cameras.hpp>
#include <frusta/depth_order.hpp>

#include <chrono>
#include <vector>

using namespace frusta;

namespace {

// [splat]
struct Splat {
    float center[3];
    float radius; // Of all that it covers: three times its largest standard deviation.
    std::uint32_t color;
};
// [/splat]

/// A ring of small splats, and one in twenty on a far dome of large ones.
std::vector<Splat> make_splats(std::uint32_t count) {
    std::vector<Splat> splats(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        const double around = 2.399963 * i;
        const double across = 0.754878 * i;
        const bool in_the_sky = i % 20 == 0;
        const double reach = in_the_sky ? 200 * std::cos(across) : 3 + std::cos(across);
        const double height = in_the_sky ? 200 * std::abs(std::sin(across)) : std::sin(across);
        splats[i] = {{static_cast<float>(reach * std::cos(around)), static_cast<float>(height),
                      static_cast<float>(reach * std::sin(around))},
                     in_the_sky ? 6.0F : 0.02F,
                     i};
    }
    return splats;
}

Projector camera_at(int frame) {
    constexpr Conventions conventions = Conventions::webgpu();
    const Vec3 eye = {7 * std::cos(0.3 * frame), 2, 7 * std::sin(0.3 * frame)};
    const Mat4 view = look_at(eye, {0, 0, 0}, {0, 1, 0}, conventions).value();
    const Mat4 lens = perspective({radians(60), 16.0 / 9, 0.1, 1000}, conventions).value();
    return Projector::create(lens * view, Viewport::sized(1920, 1080), conventions).value();
}

/// Stands for blending them one over another, which is right only from back to front.
void draw(const Projector& camera, const std::vector<Splat>& splats,
          std::span<const std::uint32_t> order) {
    const Mat4& m = camera.matrix();
    double last = 1000;
    for (const std::uint32_t i : order) {
        const float* const at = splats[i].center;
        const double distance = m(3, 0) * at[0] + m(3, 1) * at[1] + m(3, 2) * at[2] + m(3, 3);
        expect(distance <= last + 1e-12, "no splat is drawn over a nearer one");
        last = distance;
    }
    expect(order.size() > splats.size() / 2 && order.size() < splats.size(), "most are in view");
}

} // namespace

int main() {
    const std::vector<Splat> splats = make_splats(1'000'000);
    // [once]
    const Spheres spheres = Spheres::interleaved(splats[0].center, splats.size(), sizeof(Splat));
    std::vector<std::uint32_t> scratch(sort_scratch_size(splats.size()));
    std::vector<std::uint32_t> order(splats.size());
    // [/once]
    for (int frame = 0; frame < 3; ++frame) {
        const Projector camera = camera_at(frame);
        const auto start = std::chrono::steady_clock::now();
        // [frame]
        const std::size_t seen =
            sort_by_depth(camera, spheres, scratch, order, {.back_to_front = true}).value();
        // [/frame]
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        draw(camera, splats, {order.data(), seen});
        std::printf("Frame %d: %zu splats culled and sorted in %.1f ms\n", frame, seen,
                    time.count());
    }
}
