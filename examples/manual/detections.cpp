// The code of docs/detections.md.
#include "expect.hpp"

#include <frusta/frusta.hpp>

#include <vector>

using namespace frusta;

int main() {
    const CalibratedCamera camera =
        CalibratedCamera::create({330, 330, 639.5, 479.5, 0, 1280, 960},
                                 Distortion::fisheye({0.02, -0.003, 0, 0}))
            .value();

    // [objects]
    // Two cars of 4 by 1.6 by 1.8 m: one just ahead, and one behind the camera.
    const float sizes[] = {-2, -0.8f, -0.9f, 2, 0.8f, 0.9f, /**/ -2, -0.8f, -0.9f, 2, 0.8f, 0.9f};
    const float poses[] = {1, 0, 0, 0, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, 2,
                           1, 0, 0, 0, /**/ 0, 1, 0, 0, /**/ 0, 0, 1, -9};
    const Objects cars = {Boxes::interleaved(sizes, 2), ModelMatrices::row_major_3x4(poses, 2)};

    float left[2];
    float top[2];
    float right[2];
    float bottom[2];
    std::uint8_t flags[2]; // 0 for a car that can be seen.
    project_objects(camera, cars, {left, top, right, bottom, {}, flags}).value();
    // [/objects]
    expect(flags[0] == 0 && flags[1] != 0, "only the first car is seen");
    expect(top[0] > 269 && top[0] < 271, "the roof's edge bulges above its corners");

    // [lines]
    const float roof[] = {-2, -0.8f, 1.1f, 2, -0.8f, 1.1f, 2, -0.8f, 2.9f, -2, -0.8f, 2.9f};
    const Mesh outline = Mesh::unindexed(Positions::packed(roof, 4), Topology::loop);

    std::vector<ScreenLine> lines(count_clipped_lines(camera, outline, {}).value());
    clip_lines(camera, outline, {}, lines).value(); // Draw each from vertices[0] to vertices[1].
    // [/lines]
    expect(lines.size() > 16 && lines.back().source == 3, "each edge takes several chords");

    // [cull]
    const ConvexVolume view = ConvexVolume::of(camera).value(); // Once for each pose.
    std::vector<std::uint32_t> kept(cars.size());
    kept.resize(cull_objects(view, cars, kept).value());
    // [/cull]
    expect(kept.size() == 1 && kept[0] == 0, "the car behind is culled");

    const BakedStore map = BakedStore::create(Positions::packed(roof, 4)).value();
    expect(count_visible(camera, map).value() == 4, "a baked cloud is seen through the lens");
}
