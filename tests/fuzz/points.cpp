// Whatever the cloud, the camera and the options, the calls for viewers give a named error, or the
// same results on every backend, baked or not.
#include "trial.hpp"

#include <frusta/calibrated_camera.hpp>
#include <frusta/hidden_points.hpp>
#include <frusta/selection.hpp>

#include <algorithm>

namespace frusta::fuzz {
namespace {

constexpr std::size_t fuzzed_width = 19;
constexpr std::size_t fuzzed_height = 7;

void draw_and_hide(Trial& t, const CameraRef& camera, const CloudRef& cloud, std::size_t size) {
    PointImage image = PointImage::create(fuzzed_width, fuzzed_height).value();
    // Thinning changes a baked cloud's image alone, so its result is only required to be safe.
    static_cast<void>(draw_points(camera, cloud, image, {t.number_or(1)}));
    image.clear();
    const DrawOptions how = {.first_index = t.rarely() ? UINT32_MAX - t.byte() : t.byte(),
                             .size_in_pixels = t.number_or(1),
                             .size_in_world = t.flip() ? t.number() : 0,
                             .max_size_in_pixels = t.number_or(6)};
    if (!t.succeeded(draw_points(camera, cloud, image, how))) {
        return;
    }
    const auto read = [&] {
        const std::size_t pitch = t.about(fuzzed_width + t.below(3));
        const std::size_t room = (fuzzed_height - 1) * pitch + fuzzed_width;
        return image.read({t.output<float>(room), t.output<std::uint32_t>(room), pitch},
                          t.options());
    };
    const auto hide = [&] {
        const HiddenOptions options = {t.number_or(0), t.number_or(0), t.below(70)};
        return find_hidden(camera, cloud, image, t.output<Sight>(size), options);
    };
    if (t.flip() ? t.succeeded(read()) : t.succeeded(hide())) {
        t.note_outputs();
    }
}

template <class... Where>
void select(Trial& t, const CloudRef& cloud, const Where&... where) {
    const Result<std::size_t> count = count_selected(where..., cloud);
    if (t.succeeded(count)) {
        const std::span<std::uint32_t> selected = t.array<std::uint32_t>(*count);
        require(*select_points(where..., cloud, selected) == *count, "the count is exact");
        std::ranges::sort(selected);
        for (const std::uint32_t index : selected) {
            t.note(index);
        }
    }
}

void view(Trial& t, const CameraRef& camera, const CloudRef& cloud, std::size_t size) {
    const std::size_t job = t.below(4);
    if (job == 0) {
        select(t, cloud, camera,
               ScreenArea{t.number(), t.number(), t.number_or(15), t.number_or(6)});
    } else if (job == 1) {
        const Cursor cursor = {t.number(), t.number(), t.number_or(8), t.enumerator<Prefer>(2)};
        if (const auto picked = pick_point(camera, cursor, cloud); t.succeeded(picked)) {
            t.note(picked->value_or(PickedPoint{PointImage::no_point}).index);
        }
    } else {
        draw_and_hide(t, camera, cloud, size);
    }
}

void use_cloud(Trial& t, bool bake) {
    const Positions positions = t.positions(t.count());
    const Result<BakedStore> baked = BakedStore::create(positions, {}, t.options());
    if (!t.succeeded(baked)) {
        return;
    }
    const CloudRef cloud = bake ? CloudRef(*baked) : positions;
    const std::size_t kind = t.below(4);
    if (kind == 0) {
        std::vector<Plane> planes(t.below(5));
        std::ranges::generate(planes, [&] { return Plane{t.vec3(), t.number()}; });
        if (const auto volume = ConvexVolume::create(planes, t.options()); t.succeeded(volume)) {
            select(t, cloud, *volume);
        }
    } else if (kind == 1) {
        const PinholeLens lens = {t.number_or(6), t.number_or(6), 9, 3, 0,
                                  fuzzed_width,   fuzzed_height};
        const double terms[] = {t.number_or(0), t.number_or(0), 0, 0};
        const Distortion warp = t.flip() ? Distortion::fisheye(terms) : Distortion::opencv(terms);
        const auto camera =
            CalibratedCamera::create(lens, warp, {.translation = t.vec3()}, t.options());
        if (t.succeeded(camera)) {
            view(t, *camera, cloud, positions.size());
        }
    } else {
        const Conventions conventions = t.conventions();
        const Viewport viewport = {
            t.number_or(0), t.number_or(0), t.number_or(fuzzed_width), t.number_or(fuzzed_height),
            t.number_or(0), t.number_or(1)};
        const auto projector =
            Projector::create(t.matrix(conventions), viewport, conventions, t.options());
        if (t.succeeded(projector)) {
            view(t, *projector, cloud, positions.size());
        }
    }
}

void compare_viewers(Input input) {
    const std::span<const Backend> backends = available_backends();
    const Backend backend = backends[backends.size() - 1 - input.below(backends.size())];
    const bool fused = input.flip() && backend != Backend::sse2;
    const Arithmetic arithmetic = fused ? Arithmetic::fused : Arithmetic::unfused;
    const bool bake = input.flip();

    Trial tested(input, {backend, arithmetic});
    Trial reference(input, {Backend::scalar, arithmetic});
    use_cloud(tested, bake);
    use_cloud(reference, false);
    require(tested.transcript() == reference.transcript(),
            "every backend, baked or not, equals the reference");
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    frusta::fuzz::compare_viewers({bytes, size});
    return 0;
}
