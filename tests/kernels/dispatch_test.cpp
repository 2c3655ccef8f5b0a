#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

Error error_of(const Options& options) {
    const Camera camera = simple_camera();
    return Projector::create(camera.matrix, camera.viewport, camera.conventions, options).error();
}

TEST_CASE("each backend runs or is refused by name") {
    for (const Backend backend : {Backend::scalar, Backend::sse2, Backend::avx2, Backend::avx512,
                                  Backend::neon, Backend::wasm}) {
        if (std::ranges::count(available_backends(), backend) == 1) {
            CHECK(simple_camera().projector({backend}).backend() == backend);
        } else {
            MESSAGE("skipped, as this CPU lacks it: ", std::string(name(backend)));
            CHECK(error_of({backend}) == Error::backend_unavailable);
        }
    }
}

TEST_CASE("automatic picks the best backend, or the one that the environment names") {
    std::string expected = environment("FRUSTA_EXPECT_BACKEND");
    expected = expected.empty() ? environment("FRUSTA_BACKEND") : expected;
    if (expected == "none") {
        CHECK(error_of({}) == Error::invalid_backend_variable);
        CHECK(error_of({Backend::scalar}) == Error::none);
    } else {
        expected = expected.empty() ? name(available_backends().back()) : expected;
        CHECK(name(simple_camera().projector().backend()) == expected);
    }
}

TEST_CASE("fastest is fused exactly where SIMD has FMA") {
    for (const Backend backend : available_backends()) {
        const bool fused = backend != Backend::scalar && offers_fused(backend);
        CHECK(simple_camera().projector({backend}).arithmetic() ==
              (fused ? Arithmetic::fused : Arithmetic::unfused));
        CHECK(error_of({backend, Arithmetic::fused}) ==
              (offers_fused(backend) ? Error::none : Error::arithmetic_unavailable));
    }
}

} // namespace
} // namespace frusta::test
