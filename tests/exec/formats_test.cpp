#include "support/backends.hpp"
#include "support/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace frusta::test {
namespace {

/// Every value of T as x, y and z in turn, through the backend's loader.
template <class T, class Expected>
void check_every_value(Format format, const Options& options, Expected expected) {
    const std::size_t step = is_quick() && sizeof(T) > 1 ? 127 : 1;
    std::vector<T> values;
    for (std::size_t bits = 0; bits < (1U << 8 * sizeof(T)); bits += step) {
        values.push_back(static_cast<T>(bits));
    }
    const std::size_t count = values.size();
    std::vector<T> vertices(3 * count * 3);
    for (std::size_t i = 0; i < 3 * count; ++i) {
        vertices[3 * i + i / count] = values[i % count];
    }
    VertexStore out = VertexStore::create(3 * count).value();
    transform(Mat4::identity(),
              Positions::quantized(vertices.data(), 3 * count, 3 * sizeof(T), format), out, options)
        .value();
    const std::span<const float> planes[] = {out.x(), out.y(), out.z()};
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < 3 * count; ++i) {
        const float got = planes[i / count][i];
        const auto wanted = static_cast<float>(expected(values[i % count]));
        wrong += got == wanted || (std::isnan(got) && std::isnan(wanted)) ? 0U : 1U;
    }
    CHECK(wrong == 0);
}

double value_of_half(std::uint16_t bits) {
    const double sign = bits >= 0x8000 ? -1 : 1;
    const int exponent = bits / 1024 % 32;
    const double fraction = bits % 1024 / 1024.0;
    if (exponent == 31) {
        return fraction == 0 ? sign * HUGE_VAL : std::nan("");
    }
    return sign * (exponent == 0 ? fraction / 16384 : (1 + fraction) * (1 << exponent) / 32768);
}

TEST_CASE("every value of every small format decodes as glTF says") {
    on_every_backend([](const Options& options) {
        const auto same = [](auto c) { return c; };
        check_every_value<std::int8_t>(Format::int8, options, same);
        check_every_value<std::uint8_t>(Format::uint8, options, same);
        check_every_value<std::int16_t>(Format::int16, options, same);
        check_every_value<std::uint16_t>(Format::uint16, options, same);
        check_every_value<std::int8_t>(Format::snorm8, options,
                                       [](double c) { return std::max(c / 127, -1.0); });
        check_every_value<std::uint8_t>(Format::unorm8, options, [](double c) { return c / 255; });
        check_every_value<std::int16_t>(Format::snorm16, options,
                                        [](double c) { return std::max(c / 32767, -1.0); });
        check_every_value<std::uint16_t>(Format::unorm16, options,
                                         [](double c) { return c / 65535; });
        check_every_value<std::uint16_t>(Format::float16, options, value_of_half);
    });
}

TEST_CASE("scale and offset apply after decoding, and a store gets the same floats") {
    const std::int16_t vertex[] = {-32768, 32767, 0};
    const Positions positions =
        Positions::quantized(vertex, 1, 8, Format::snorm16, {{2, 3, 4}, {10, 20, 30}});
    const VertexStore store = VertexStore::create(positions).value();
    CHECK(store.x()[0] == 8);
    CHECK(store.y()[0] == 23);
    CHECK(store.z()[0] == 30);
    on_every_backend([&](const Options& options) {
        const Projector projector = simple_camera().projector(options);
        CHECK(same_points(projected(projector, positions), projected(projector, store)));
    });
}

TEST_CASE("survey integers keep their millimetres, at any record length and alignment") {
    Random random(8);
    constexpr std::size_t count = 37;
    const SurveyScale map = {{0.001, 0.001, 0.01}, {500000, -4e6, 0}};
    for (const std::size_t length : {12U, 20U, 35U}) {
        std::vector<std::byte> records(1 + count * length);
        std::vector<double> doubles;
        for (std::size_t i = 0; i < 3 * count; ++i) {
            const auto value = i == 0 ? 123456789 : static_cast<std::int32_t>(random.bits());
            std::memcpy(&records[1 + i / 3 * length + i % 3 * 4], &value, sizeof value);
            doubles.push_back(value * map.scale[i % 3] + map.offset[i % 3]);
        }
        const Positions survey = Positions::survey(&records[1], count, length, map);
        const VertexStore near_it = VertexStore::create_relative(survey, {623456, 0, 0}).value();
        CHECK(near_it.x()[0] == close_to(0.789));
        on_every_backend([&](const Options& options) {
            const Projector projector = random_camera(random).projector(options);
            CHECK(same_points(
                projected(projector, survey),
                projected(projector, Positions::packed_doubles(doubles.data(), count))));
        });
    }
}

TEST_CASE("survey integers are refused with a bad scale or record length") {
    const std::int32_t record[3] = {};
    const auto error = [](const Positions& positions) {
        return VertexStore::create(positions).error();
    };
    CHECK(error(Positions::survey(record, 1, 11, {})) == Error::stride_too_small);
    CHECK(error(Positions::survey(record, 1, 12, {.scale = {1, infinity, 1}})) ==
          Error::non_finite_value);
    CHECK(error(Positions::quantized(record, 1, 12, Format::survey32)) ==
          Error::unsupported_format);
}

TEST_CASE("a stride need not keep floats aligned") {
    on_every_backend([](const Options& options) {
        Random random(7);
        constexpr std::size_t count = 41;
        constexpr std::size_t stride = 15; // A PLY vertex with three bytes of colour.
        const Cloud cloud = random_cloud(random, count);
        std::vector<float> buffer(count * 4);
        auto* const bytes = reinterpret_cast<std::byte*>(buffer.data());
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(bytes + i * stride, &cloud.floats[3 * i], 12);
        }
        const Projector projector = random_camera(random).projector(options);
        const ScreenStore expected = projected(projector, cloud.positions());
        const Positions odd = Positions::interleaved(buffer.data(), count, stride);
        CHECK(same_points(projected(projector, odd), expected));

        projector.project(odd, ScreenPoints::interleaved(buffer.data(), count, stride)).value();
        const VertexStore written = VertexStore::create(odd).value();
        CHECK(std::ranges::equal(written.y(), expected.y()));
    });
}

} // namespace
} // namespace frusta::test
