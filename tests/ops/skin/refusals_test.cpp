// Skins and morphs that are refused.
#include "ops/skin/rig.hpp"

namespace frusta::test {
namespace {

TEST_CASE("a joint past the palette is refused wherever it is, and nothing is written") {
    on_every_backend([](const Options& options) {
        constexpr std::size_t count = 70;
        Random random(3);
        TestRig rig(random, 200, count, 4);
        const ModelMatrices matrices = rig.matrices();
        const Cloud rest = random_cloud(random, count);
        Cloud out = blank(count);
        std::size_t refused = 0;
        for (std::size_t i = 0; i < 4 * count; ++i) {
            std::vector<std::uint16_t> shorts(4 * count);
            std::vector<std::uint8_t> bytes(8 * count, 255); // The gaps hold no joints.
            for (std::size_t k = 0; k < 4 * count; ++k) {
                shorts[k] = bytes[k / 4 * 8 + k % 4] = k == i ? 200 : 199;
            }
            const auto spaced =
                Influences::of({bytes.data(), 8, Format::uint8}, {rig.weights.data(), 16}, count);
            for (const Influences& bad :
                 {Influences::packed(shorts.data(), rig.weights.data(), count),
                  rig.influences().with(spaced)}) {
                const Error error =
                    skin_positions({matrices, bad}, rest.positions(), points_in(out), options)
                        .error();
                refused += error == Error::index_out_of_range ? 1U : 0U;
            }
            const std::size_t before = i / 4;
            CHECK(skin_positions({matrices, spaced.slice(0, before)},
                                 rest.positions().slice(0, before), {}, options)
                      .has_value());
        }
        CHECK(refused == 8 * count);
        CHECK(out.floats == blank(count).floats);
    });
}

TEST_CASE("a skin or a morph that makes no sense is refused by name") {
    Random random(4);
    TestRig rig(random, 3, 4, 4);
    const ModelMatrices matrices = rig.matrices();
    const Influences good = rig.influences();
    const std::uint16_t* joints = rig.joints.data();
    const float* weights = rig.weights.data();
    const Cloud cloud = random_cloud(random, 4);
    const Positions rest = cloud.positions();
    Cloud written = blank(4);
    const Points out = points_in(written);

    const Influences one = Influences::packed(joints, weights, 4, 1);
    const std::pair<Influences, Error> cases[] = {
        {Influences::packed(joints, weights, 4, 0), Error::invalid_influence_count},
        {Influences::packed(joints, weights, 4, 9), Error::invalid_influence_count},
        {good.with(Influences::packed(joints, weights, 4, 5)), Error::invalid_influence_count},
        {Influences::packed(joints, weights, 4, 0, LastWeight::implied),
         Error::invalid_influence_count},
        {Influences::packed(joints, nullptr, 4, 2, LastWeight::implied), Error::null_pointer},
        {Influences::packed(joints, weights, 4, 2, LastWeight{2}), Error::unknown_enum_value},
        {Influences::packed(joints, weights, 4, 2, LastWeight::implied).with(one),
         Error::unsupported_format},
        {one.with(one).with(one), Error::unsupported_format},
        {good.with(good.slice(0, 3)), Error::count_mismatch},
        {good.slice(0, 3), Error::count_mismatch},
        {{}, Error::count_mismatch},
        {good.with(good.slice(1, 4)), Error::slice_out_of_range},
        {Influences::packed(nullptr, weights, 4), Error::null_pointer},
        {Influences::packed(joints, nullptr, 4), Error::null_pointer},
        {Influences::interleaved(joints, weights, 4, 12), Error::stride_too_small},
        {Influences::packed(joints, weights, SIZE_MAX / 4), Error::size_overflow},
        {Influences::of({joints, 8, Format::int16}, {weights, 16}, 4), Error::unsupported_format},
        {Influences::of({joints, 8, Format::uint16}, {weights, 16, Format::uint8}, 4),
         Error::unsupported_format},
        {Influences::of({joints, 8, Format{99}}, {weights, 16}, 4), Error::unknown_enum_value}};
    for (const auto& [influences, error] : cases) {
        CHECK(skin_positions({matrices, influences}, rest, out).error() == error);
    }
    CHECK(skin_positions({matrices.slice(0, 0), good}, rest, out).error() ==
          Error::index_out_of_range);
    CHECK(skin_normals({matrices.slice(1, 3), good}, rest, out).error() ==
          Error::slice_out_of_range);
    CHECK(skin_vertices({matrices, good}, {{rest, out}, {{}, out}}).error() ==
          Error::count_mismatch);
    CHECK(skin_positions({matrices.slice(0, 0)}, {}, {}).has_value());

    const Positions targets[] = {rest, rest.slice(0, 3)};
    const float amounts[] = {NAN, 0, 0};
    const auto morphed = [&](std::size_t target_count, std::size_t first,
                             std::size_t weight_count) {
        return apply_morph({{targets, target_count}, {amounts + first, weight_count}}, rest, out)
            .error();
    };
    CHECK(morphed(1, 0, 1) == Error::non_finite_value);
    CHECK(morphed(1, 1, 2) == Error::count_mismatch);
    CHECK(morphed(2, 1, 2) == Error::count_mismatch);
    CHECK(written.floats == blank(4).floats);
}

} // namespace
} // namespace frusta::test
