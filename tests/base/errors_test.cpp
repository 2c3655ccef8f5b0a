// Bad input gets the error that names it, and nothing is written.
#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace frusta::test {
namespace {

struct Fixture {
    Camera camera = simple_camera();
    Projector projector = camera.projector();
    Cloud cloud = cloud_of({{0, 0, 2}, {1, 0, 2}, {0, 1, 2}, {1, 1, 2}});
    VertexStore store = VertexStore::create(cloud.positions()).value();
    std::vector<float> x = std::vector<float>(4, 77);
    std::vector<float> y = x;
    std::vector<float> z = x;

    Fixture() = default;
    Fixture(const Fixture&) = delete;
    Fixture& operator=(const Fixture&) = delete;
    ~Fixture() {
        for (const std::vector<float>* output : {&x, &y, &z}) {
            CHECK(std::ranges::count(*output, 77.0f) == 4);
        }
        CHECK(same_points(projected(projector, store), projected(projector, cloud.positions())));
    }

    /// Every call that takes positions must agree.
    void check_refused(const Positions& in, Error error) {
        CHECK(projector.project(in, {x, y, z}).error() == error);
        CHECK(transform(Mat4::identity(), in, {x, y, z}).error() == error);
        CHECK(camera.unprojector().unproject(in, {x, y, z}).error() == error);
        CHECK(VertexStore::create(in).error() == error);
        CHECK(store.update(in).error() == error);
        CHECK(camera.frustum().classify(Boxes{in, in}, {}).error() == error);
        CHECK(project_boxes(projector, {in, in}, {x, y}).error() == error);
        CHECK(project_instances(projector, in, ModelMatrices::row_major_3x4(cloud.floats.data(), 1),
                                {x, y})
                  .error() == error);
        error = in.size() > UINT32_MAX ? Error::too_many_elements : error;
        CHECK(project_visible(projector, in, {x, y}).error() == error);
        CHECK(BakedStore::create(in).error() == error);
        CHECK(count_kept_triangles(projector, {in, {}}, {}).error() == error);
    }

    void check_refused(const Strided<float>& out, Error error) {
        CHECK(projector.project(store, {x, y, out}).error() == error);
        CHECK(projector.project(store, {x, y, z, out}).error() == error);
        CHECK(transform_to_clip(camera.matrix, store, {x, y, z, out}).error() == error);
        CHECK(project_visible(projector, store, {x, y, out}).error() == error);
    }

    Error creating(const Viewport& viewport, const Options& options = {}) const {
        return Projector::create(camera.matrix, viewport, camera.conventions, options).error();
    }
};

TEST_CASE_FIXTURE(Fixture, "bad positions") {
    const float* first = cloud.floats.data();
    const std::span<const float> nowhere(static_cast<const float*>(nullptr), 4);
    const std::uint16_t indices[] = {0, 1, 2, 4};
    check_refused(Positions::planar(store.x(), store.y().first(3), store.z()),
                  Error::count_mismatch);
    check_refused(Positions::packed(nullptr, 4), Error::null_pointer);
    check_refused(Positions::packed(nullptr, 5).slice(1, 4), Error::null_pointer);
    check_refused(Positions::planar(store.x(), store.y(), nowhere), Error::null_pointer);
    check_refused(Positions::interleaved(first, 4, 3), Error::stride_too_small);
    check_refused(Positions::quantized(first, 4, 5, Format::int16), Error::stride_too_small);
    check_refused(Positions::packed(first, SIZE_MAX / 8), Error::size_overflow);
    check_refused(Positions::interleaved(first, 4, SIZE_MAX - 11), Error::size_overflow);
    check_refused(store.slice(1, 4), Error::slice_out_of_range);
    check_refused(store.slice(SIZE_MAX, 2).slice(0, 0), Error::slice_out_of_range);
    check_refused(store.subset(indices), Error::index_out_of_range);
    check_refused(store.subset(indices).slice(2, 3), Error::slice_out_of_range);
    check_refused(store.subset(indices).subset(indices), Error::unsupported_format);
    check_refused(Positions::quantized(first, 4, 12, static_cast<Format>(99)),
                  Error::unknown_enum_value);
    check_refused(Positions::quantized(first, 4, 12, Format::float32, {{2, 2, 2}}),
                  Error::unsupported_format);
    check_refused(Positions::quantized(first, 4, 3, Format::int8, {{1, HUGE_VALF, 1}}),
                  Error::non_finite_value);
}

TEST_CASE_FIXTURE(Fixture, "bad outputs") {
    std::vector<float> only_reserved;
    only_reserved.reserve(4);
    std::vector<float> never_sized;
    check_refused(only_reserved, Error::count_mismatch);
    check_refused(never_sized, Error::count_mismatch);
    check_refused({nullptr, 4, 4}, Error::null_pointer);
    check_refused({z.data(), 4, 1}, Error::stride_too_small);
    check_refused({z.data(), 4, 0}, Error::stride_too_small);
    check_refused({z.data(), 4, SIZE_MAX / 2}, Error::size_overflow);
    check_refused(Strided<float>(z).slice(1, 4), Error::slice_out_of_range);
    CHECK(projector.project(store.slice(0, 3), {x, y, z}).error() == Error::count_mismatch);
    CHECK(projector.project(store.slice(0, 1), ScreenPoints::interleaved(x.data(), 1, 8)).error() ==
          Error::stride_too_small);
}

TEST_CASE_FIXTURE(Fixture, "matrices that are not finite, as doubles or as floats") {
    for (std::size_t i = 0; i < 16; ++i) {
        for (const double bad : {not_a_number, -infinity, 1e39}) {
            Mat4 matrix = Mat4::identity();
            matrix(i % 4, i / 4) = bad;
            constexpr Error expected = Error::non_finite_matrix;
            CHECK(Projector::create(matrix, camera.viewport, {}).error() == expected);
            CHECK(projector.with_model(matrix).error() == expected);
            CHECK(Frustum::create(matrix, {}).error() == expected);
            CHECK(transform_to_clip(matrix, store, {x, y}).error() == expected);
        }
    }
    const Mat4 from_null = Mat4::from_column_major(static_cast<const float*>(nullptr));
    CHECK(projector.with_model(from_null).error() == Error::non_finite_matrix);
}

TEST_CASE_FIXTURE(Fixture, "bad viewports and options") {
    CHECK(creating({}) == Error::empty_viewport);
    CHECK(creating(Viewport::sized(800, 0)) == Error::empty_viewport);
    CHECK(creating(Viewport::sized(-800, 600)) == Error::empty_viewport);
    CHECK(creating(Viewport::sized(not_a_number, 600)) == Error::viewport_out_of_range);
    CHECK(creating({0, 0, 8, 8, 0, infinity}) == Error::viewport_out_of_range);
    CHECK(creating({1e9 + 1, 0, 2, 2}) == Error::viewport_out_of_range);
    CHECK(creating(camera.viewport, {static_cast<Backend>(9)}) == Error::unknown_enum_value);
    CHECK(Projector::create(camera.matrix, camera.viewport, {.clip_y = static_cast<YDirection>(2)})
              .error() == Error::unknown_enum_value);
    for (const double margin : {-1.0, not_a_number, 1e9}) {
        CHECK(project_visible(projector, store, {x, y}, {margin}).error() == Error::invalid_margin);
    }
}

TEST_CASE("each error has a message of its own") {
    const std::string unknown = message(static_cast<Error>(255));
    std::set<std::string> messages;
    std::size_t known = 0;
    for (int code = 0; code < 255; ++code) {
        if (const std::string text = message(static_cast<Error>(code)); text != unknown) {
            ++known;
            messages.insert(text);
        }
    }
    CHECK(known > 30);
    CHECK(messages.size() == known);
}

TEST_CASE("views keep their stride when copied, and refuse temporaries") {
    float floats[6] = {};
    Strided<float> view(floats, 2, 12);
    const Strided<float> copy = view; // NOLINT(performance-unnecessary-copy-initialization)
    const Strided<const float> input = view;
    CHECK(copy.stride_bytes() == 12);
    CHECK(input.stride_bytes() == 12);
    CHECK(view.slice(1, 1).data() == floats + 3);
    CHECK(ScreenPoints{.depth = view}.size() == 2);

    static_assert(std::is_convertible_v<std::span<float>, Strided<float>>);
    static_assert(!std::is_convertible_v<std::vector<float>, Strided<float>>);
    static_assert(!std::is_convertible_v<std::vector<double>&, Strided<float>>);
    static_assert(!std::is_convertible_v<VertexStore, Positions>);
    static_assert(!std::is_convertible_v<ScreenStore, ScreenPoints>);
    static_assert(std::is_same_v<decltype(std::declval<Result<Mat4>>().value()), Mat4>);
}

} // namespace
} // namespace frusta::test
