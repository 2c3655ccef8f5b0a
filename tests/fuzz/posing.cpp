// Whatever the skin, the morph, the objects or the point, their calls give a named error, or the
// same results on every backend.
#include "trial.hpp"

#include <frusta/screen_rects.hpp>
#include <frusta/single_point.hpp>
#include <frusta/skin.hpp>

#include <algorithm>
#include <cmath>

namespace frusta::fuzz {
namespace {

ModelMatrices posing_matrices(Trial& t, std::size_t count) {
    const bool square = t.flip();
    const Strided<const float> floats = t.floats(count, square ? 16 : 12);
    const auto by_rows = square ? ModelMatrices::row_major_4x4 : ModelMatrices::row_major_3x4;
    const auto by_columns =
        square ? ModelMatrices::column_major_4x4 : ModelMatrices::column_major_3x4;
    return (t.flip() ? by_rows : by_columns)(floats.data(), floats.size(), floats.stride_bytes());
}

/// Rows of `each` integers, mostly below `end`, in a block that ends with the last of them.
template <class Integer>
InfluenceAttribute integer_rows(Trial& t, std::size_t count, std::size_t each, std::size_t end,
                                Format format) {
    const std::size_t step = each + (t.flip() ? t.below(3) : 0);
    const std::span<Integer> values = t.array<Integer>(count == 0 ? 0 : (count - 1) * step + each);
    const std::size_t multiplier = t.byte();
    const std::size_t limit = t.rarely() ? end + 1 : std::max<std::size_t>(end, 1);
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] = static_cast<Integer>(i * multiplier % limit);
    }
    return {values.data(), step * sizeof(Integer), format};
}

Influences influence_set(Trial& t, std::size_t count, std::size_t joint_count) {
    const std::size_t each = t.flip() ? 4 : t.below(10);
    InfluenceAttribute joints =
        t.flip() ? integer_rows<std::uint8_t>(t, count, each, joint_count, Format::uint8)
                 : integer_rows<std::uint16_t>(t, count, each, joint_count, Format::uint16);
    if (t.rarely()) {
        joints.format = t.flip() ? Format::float32 : static_cast<Format>(100 + t.below(100));
    }
    if (t.flip()) {
        const Strided<const float> weights = t.floats(count, std::max<std::size_t>(each, 1));
        return Influences::of(joints, {weights.data(), weights.stride_bytes()},
                              std::min(count, weights.size()), each);
    }
    return Influences::of(joints,
                          t.flip()
                              ? integer_rows<std::uint8_t>(t, count, each, 256, Format::unorm8)
                              : integer_rows<std::uint16_t>(t, count, each, 65536, Format::unorm16),
                          count, each);
}

void pose(Trial& t) {
    const std::size_t count = t.count();
    const ModelMatrices joints = posing_matrices(t, t.count());
    Skin skin = {joints, influence_set(t, t.about(count), joints.size())};
    if (t.below(4) == 0) {
        skin.influences = skin.influences.with(influence_set(t, t.about(count), joints.size()));
    }
    std::vector<Positions> targets(t.below(3));
    std::vector<float> weights(t.about(targets.size()));
    std::ranges::generate(targets, [&] { return t.positions(t.about(count)); });
    std::ranges::generate(weights,
                          [&] { return t.rarely() ? NAN : static_cast<float>(t.below(3)); });
    const auto attribute = [&] {
        return SkinnedAttribute{t.positions(count), t.points(count), {targets, weights}};
    };
    const auto optional = [&] { return t.flip() ? attribute() : SkinnedAttribute{}; };

    const SkinnedAttribute first = attribute();
    if (t.succeeded(t.below(4) == 0
                        ? apply_morph(first.morph, first.rest, first.out, t.options())
                        : skin_vertices(skin, {first, optional(), optional()}, t.options()))) {
        t.note_outputs();
    }
}

void bound_objects(Trial& t, const Projector& projector) {
    const std::size_t count = t.count();
    const ModelMatrices models = posing_matrices(t, t.about(count));
    const Objects objects = t.flip()
                                ? Objects(t.boxes(count), models)
                                : Objects(Spheres{t.positions(count), t.floats(count)}, models);
    const ClipPoints sides = t.clip_points(count);
    const ScreenRects out = {
        sides.x, sides.y, sides.z, sides.w, t.output<float>(count), t.output<std::uint8_t>(count)};
    if (t.succeeded(project_objects(projector, objects, out))) {
        t.note_outputs();
    }
}

void mark_point(Trial& t, const Projector& projector) {
    const Vec3 point = t.vec3();
    const Result<ScreenMarker> marker = place_marker(projector, point, {t.number_or(0)});
    if (t.succeeded(marker)) {
        const Viewport& v = projector.viewport();
        require(v.x <= marker->x && marker->x <= v.x + v.width &&
                    std::min(v.y, v.y + v.height) <= marker->y &&
                    marker->y <= std::max(v.y, v.y + v.height),
                "a marker is in the viewport");
        require(std::abs(std::hypot(marker->direction_x, marker->direction_y) - 1) < 1e-6,
                "a marker's direction has length 1");
        t.note_float(marker->x);
    }
}

void run_posing_job(Trial& t) {
    const std::size_t job = t.below(4);
    if (job < 2) {
        pose(t);
        return;
    }
    const Conventions conventions = t.conventions();
    const Viewport viewport = t.viewport();
    const auto projector =
        Projector::create(t.matrix(conventions), viewport, conventions, t.options());
    if (t.succeeded(projector)) {
        (job == 2 ? bound_objects : mark_point)(t, *projector);
    }
}

} // namespace
} // namespace frusta::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    using namespace frusta;
    fuzz::Input input(bytes, size);
    const std::span<const Backend> backends = available_backends();
    const Backend backend = backends[backends.size() - 1 - input.below(backends.size())];
    const Arithmetic arithmetic =
        input.flip() && backend != Backend::sse2 ? Arithmetic::fused : Arithmetic::unfused;

    fuzz::Trial tested(input, {backend, arithmetic});
    fuzz::Trial reference(input, {Backend::scalar, arithmetic});
    fuzz::run_posing_job(tested);
    fuzz::run_posing_job(reference);
    fuzz::require(tested.transcript() == reference.transcript(),
                  "every backend equals the reference");
    return 0;
}
