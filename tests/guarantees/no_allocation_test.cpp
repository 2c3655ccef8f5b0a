// Only the stores allocate. This replaces operator new for the whole test program to see that.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <cstdlib>

namespace {
std::size_t allocations = 0;
} // namespace

// Not inlined, or GCC sees free() meet a pointer from new, and warns.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocations;
    return std::malloc(bytes + 1);
}
[[gnu::noinline]] void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    return operator new(bytes);
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept {
    std::free(block);
}

namespace frusta::test {
namespace {

TEST_CASE("batch calls allocate nothing") {
    on_every_backend([](const Options& options) {
        Random random(25);
        const std::size_t at_start = allocations;
        const Camera camera = random_camera(random);
        const Shell shell = random_shell(random, 16);
        const Positions positions = shell.vertices.positions();
        const BakedStore baked = BakedStore::create(positions).value();
        ScreenStore screen = ScreenStore::create(positions.size()).value();
        std::vector<float> scratch(scratch_size(shell.mesh()));
        std::vector<ScreenTriangle> triangles(shell.indices.size());
        const Points points = {screen.x(), screen.y(), screen.depth()};
        const auto models = ModelMatrices::row_major_3x4(shell.vertices.floats.data(), 9);
        REQUIRE(allocations > at_start);

        const std::size_t before = allocations;
        const Projector projector = camera.projector(options).with_model(Mat4::identity()).value();
        projector.project(positions, screen).value();
        project_instances(projector, positions, models, {}).value();
        project_visible(projector, positions, {screen.x()}).value();
        project_visible(projector, baked, {screen.x()}).value();
        project_boxes(projector, {positions, positions}, {screen.x()}).value();
        camera.frustum(options).count_kept(Boxes{positions, positions}).value();
        camera.unprojector(options).unproject(positions, points).value();
        transform_normals(Mat4::identity(), positions, points, Normalize::yes, options).value();
        clip_triangles(projector, shell.mesh(), scratch, triangles).value();
        count_clipped_lines(projector, shell.mesh(), scratch).value();
        CHECK(allocations == before);
    });
}

} // namespace
} // namespace frusta::test
