// One hash of what the batch calls return, pinned across compilers, flags and CPUs.
//
// Programs built with -ffast-math and without exceptions include this, so it makes its inputs with
// exact operations only, and takes its matrices from literals rather than from trigonometry.
#pragma once

#include "random.hpp"

#include <frusta/frusta.hpp>

#include <vector>

namespace frusta::test {

inline constexpr std::uint64_t pinned_unfused_hash = 0x1F4981B72B15B489;
inline constexpr std::uint64_t pinned_fused_hash = 0xF2049AD2A3E968D5;

namespace pinned {

constexpr std::size_t count = 603;

class Hash {
public:
    /// FNV-1a, a word at a time.
    void add(std::uint64_t word) { value_ = (value_ ^ word) * 0x100000001B3; }
    void add_float(float value) { add(canonical_bits(value)); }

    void add(const ScreenStore& screen, std::size_t size = count) {
        for (std::size_t i = 0; i < size; ++i) {
            for (const auto plane : {screen.x(), screen.y(), screen.depth(), screen.inv_w()}) {
                add_float(plane[i]);
            }
            add(screen.flags()[i]);
        }
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0xCBF29CE484222325;
};

inline void hash_points(const Projector& projector, const Positions& positions, Hash& hash) {
    const Options& options = projector.options();
    ScreenStore screen = ScreenStore::create(count).value();
    const Points points = {screen.x(), screen.y(), screen.depth()};
    hash.add(projector.project(positions, screen)->any);
    hash.add(screen);

    std::vector<std::int32_t> snapped(count);
    std::vector<std::uint32_t> words(count);
    hash.add(snap(screen.x(), screen.y(), {}, {.x = snapped}, options).value());
    to_pixels(screen.x(), screen.y(), {1920, 1080}, {.offset = words}, options).value();
    for (std::size_t i = 0; i < count; ++i) {
        hash.add(static_cast<std::uint32_t>(snapped[i]) ^ std::uint64_t{words[i]} << 32);
    }

    Unprojector::of(projector)
        ->unproject(Positions::planar(screen.x(), screen.y(), screen.depth()), points)
        .value();
    hash.add(screen);

    transform_normals(scaling({2, 3, 0.7}), positions, points, Normalize::yes, options).value();
    hash.add(screen);

    const VisiblePoints visible = {screen.x(), screen.y(), screen.depth(), screen.inv_w(), words};
    hash.add(screen, project_visible(projector, positions, visible, {.margin = 20}).value());
}

inline void hash_shapes(const Projector& projector, const std::vector<float>& floats, Hash& hash) {
    std::vector<float> boxes(6 * count);
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        // Far corners are at 1, 2 or 3; near ones anywhere up to that.
        boxes[i] = i % 6 < 3 ? floats[i / 2] * 0.125f : static_cast<float>(1 + i % 3);
    }
    ScreenStore screen = ScreenStore::create(count).value();
    const ScreenRects rects = {screen.x(), screen.y(), screen.inv_w(), {}, screen.depth()};
    project_boxes(projector, Boxes::interleaved(boxes.data(), count), rects).value();
    hash.add(screen);

    std::vector<Containment> classes(count / 2);
    Frustum::of(projector)
        ->classify(Spheres::interleaved(floats.data(), classes.size()), classes)
        .value();
    for (const Containment containment : classes) {
        hash.add(static_cast<std::uint64_t>(containment));
    }

    std::vector<std::uint16_t> indices(count);
    for (std::size_t i = 0; i < count; ++i) {
        indices[i] = static_cast<std::uint16_t>(i * 5 % count);
    }
    const Mesh mesh = {Positions::packed(floats.data(), count), indices};
    std::vector<float> scratch(scratch_size(mesh));
    std::vector<ScreenTriangle> triangles(count / 3 * max_pieces_per_triangle);
    triangles.resize(clip_triangles(projector, mesh, scratch, triangles, {Cull::back}).value());
    for (const ScreenTriangle& triangle : triangles) {
        for (const ScreenVertex& v : triangle.vertices) {
            for (const float value : {v.x, v.y, v.depth, v.inv_w, v.weights[1]}) {
                hash.add_float(value);
            }
        }
    }
}

} // namespace pinned

inline std::uint64_t hash_of_results(Backend backend, Arithmetic arithmetic) {
    using namespace pinned;
    Random random(2026);
    std::vector<float> floats(3 * count);
    std::vector<float> with_specials(3 * count);
    std::vector<double> doubles(3 * count);
    std::vector<std::uint16_t> shorts(3 * count);
    for (std::size_t i = 0; i < 3 * count; ++i) {
        floats[i] = random.signed_unit() * 8;
        with_specials[i] = random.one_in(20) ? random.special() : floats[i];
        doubles[i] = static_cast<double>(static_cast<std::int64_t>(random.bits()) >> 12) * 0x1p-48;
        shorts[i] = static_cast<std::uint16_t>(random.bits());
    }

    const double view[] = {0.8,   0,     -0.6,  0.3,  0.168, 0.96, 0.224, -0.1,
                           0.576, -0.28, 0.768, -6.1, 0,     0,    0,     1};
    const double lenses[][16] = {
        {0.9, 0, 0, 0, 0, 1.6, 0, 0, 0, 0, -1.02, -0.202, 0, 0, -1, 0},       // Perspective
        {0.9, 0, 0.1, 0, 0, 1.6, 0, 0, 0.05, 0.02, -1.02, -0.7, 0, 0, -1, 0}, // Oblique near plane
        {0.15, 0, 0, 0, 0, 0.27, 0, 0, 0, 0, -0.14, -1.01, 0, 0, 0, 1},       // Orthographic
    };

    Hash hash;
    for (const auto& lens : lenses) {
        const Projector projector =
            Projector::create(Mat4::from_row_major(lens) * Mat4::from_row_major(view),
                              Viewport::sized(1920, 1080), Conventions::opengl(),
                              {backend, arithmetic})
                .value();
        hash_points(projector, Positions::packed(with_specials.data(), count), hash);
        hash_points(projector, Positions::packed_doubles(doubles.data(), count), hash);
        for (const Format format : {Format::float16, Format::snorm16, Format::unorm8}) {
            const Dequantization map = {{5.3f, 4.1f, 6.7f}, {0.1f, -0.2f, 0.3f}};
            hash_points(projector, Positions::quantized(shorts.data(), count, 6, format, map),
                        hash);
        }
        hash_shapes(projector, floats, hash);
    }
    return hash.value();
}

} // namespace frusta::test
