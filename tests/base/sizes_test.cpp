// Sizes that a 64-bit program may have, and a 32-bit one must refuse before any sum wraps around.
#include "support/backends.hpp"
#include "support/scenes.hpp"

namespace frusta::test {
namespace {

constexpr bool has_32_bits = sizeof(std::size_t) == 4;

/// Where the size itself is fine, the call goes on to the next fault, which each test plants.
constexpr Error overflow_or(Error next) {
    return has_32_bits ? Error::size_overflow : next;
}

const Allocator exhausted = {[](void*, std::size_t, std::size_t) -> void* { return nullptr; },
                             [](void*, void*, std::size_t, std::size_t) {}};

const float few_floats[16] = {};

TEST_CASE("stores of 2 GiB and more") {
    constexpr Error expected = overflow_or(Error::out_of_memory);
    for (const std::size_t count : {200'000'000U, 357'913'942U, 1U << 30, UINT32_MAX}) {
        CHECK(VertexStore::create(count, exhausted).error() == expected);
        CHECK(ScreenStore::create(count, exhausted).error() == expected);
    }
    CHECK(PointImage::create(16384, 16384, exhausted).error() == expected);

    const PinholeLens lens = {
        .fx = 4e4, .fy = 4e4, .width = 32768, .height = 32768, .z_near = 1, .z_far = 2};
    const auto camera = CalibratedCamera::create(lens, Distortion::opencv({0.1, 0, 0, 0}), {});
    CHECK(DepthUnprojector::create(*camera, exhausted).error() == expected);
}

TEST_CASE("buffers, and products of counts, that wrap around to a small number") {
    constexpr Error expected = overflow_or(Error::count_mismatch);
    const Camera camera = simple_camera();
    float out[4] = {};
    const Positions four_gibibytes = Positions::interleaved(few_floats, 65536, 65536);
    CHECK(camera.projector().project(four_gibibytes, {out}).error() == expected);
    CHECK(camera.unprojector().unproject_image({few_floats, 65536, 65536}, {out}).error() ==
          expected);
    CHECK(project_instances(camera.projector(), Positions::packed(few_floats, 65536),
                            ModelMatrices::row_major_3x4(few_floats, 65536), {out})
              .error() == expected);
}

TEST_CASE("a mesh whose clipped pieces could not be counted") {
    const std::uint16_t indices[4] = {};
    const Mesh mesh = {Positions::packed(few_floats, 3), {indices, 700'000'000}, Topology::strip};
    CHECK(count_kept_triangles(simple_camera().projector(), mesh, {}).error() ==
          overflow_or(Error::scratch_too_small));
}

} // namespace
} // namespace frusta::test
