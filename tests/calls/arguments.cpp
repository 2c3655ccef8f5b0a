#include "calls/arguments.hpp"

#include "calls/values.hpp"

#include <cstring>

namespace frusta::test {
namespace {

/// Floats or doubles: the coordinates from `axis` on.
template <class T>
Rows coordinates(Trial& t, std::size_t size, std::size_t axis, std::size_t components,
                 std::size_t stride, const Vertices& kind) {
    const Format format = sizeof(T) == 4 ? Format::float32 : Format::float64;
    const Rows rows = t.input(size, format, components, stride);
    if (t.setting.shape != nullptr && t.setting.shape->vertices.size() == size) {
        const float* const floats = t.setting.shape->vertices.floats.data() + axis;
        for (std::size_t i = 0; i < size * components; ++i) {
            rows.at<T>(i / components)[i % components] =
                floats[i / components * 3 + i % components];
        }
    }
    if (kind.last_is_zero && rows.usable != 0) {
        std::fill_n(rows.at<T>(size - 1), components, T{0});
    }
    return rows;
}

template <class T>
std::span<const T> plane(Trial& t, std::size_t size, std::size_t axis, const Vertices& kind = {}) {
    const Rows rows = coordinates<T>(t, t.about(size), axis, 1, 0, kind);
    return {rows.at<T>(), rows.count};
}

Positions whole_positions(Trial& t, std::size_t size, const Vertices& kind) {
    const std::size_t form = t.below(kind.doubles || t.rarely() ? 9 : 6);
    if (form < 4) {
        return form < 2 ? planar(t, size, kind)
                        : interleaved(t, size, t.pick<std::size_t>({12, 12, 16, 20, 32, 44}), kind);
    }
    if (form < 6) {
        return quantized(t, size, any_small_format(t));
    }
    return form == 6 ? survey(t, size) : doubles(t, size);
}

} // namespace

Positions planar(Trial& t, std::size_t size, const Vertices& kind) {
    const std::span<const float> planes[] = {plane<float>(t, size, 0, kind),
                                             plane<float>(t, size, 1, kind),
                                             plane<float>(t, size, 2, kind)};
    return Positions::planar(planes[0], planes[1], planes[2]);
}

Positions interleaved(Trial& t, std::size_t size, std::size_t stride, const Vertices& kind) {
    const Rows rows = coordinates<float>(t, size, 0, 3, stride, kind);
    return Positions::interleaved(rows.at<float>(), size, rows.stride);
}

Format any_small_format(Trial& t) {
    if (t.rarely()) {
        return static_cast<Format>(t.below(13));
    }
    return t.pick({Format::snorm16, Format::int16, Format::uint16, Format::unorm16, Format::int8,
                   Format::uint8, Format::snorm8, Format::unorm8, Format::float16});
}

Positions quantized(Trial& t, std::size_t size, Format format) {
    const Rows rows =
        t.input(size, format, 3, bytes_of(format) * t.pick<std::size_t>({4, 3, 16, 7}));
    const double scale = t.pick({7.3, 0.031, 0.0002, 1.0});
    const auto number = [&](double usual) { return static_cast<float>(t.mostly(usual)); };
    const Dequantization map = {{number(scale), number(-scale), number(2 * scale)},
                                {number(0), number(0.7), number(-1.3)}};
    return Positions::quantized(rows.first, size, rows.stride, format,
                                t.hostile() && t.flip() ? Dequantization{} : map);
}

Positions doubles(Trial& t, std::size_t size) {
    if (t.one_in(2)) {
        const std::span<const double> planes[] = {
            plane<double>(t, size, 0), plane<double>(t, size, 1), plane<double>(t, size, 2)};
        return Positions::planar_doubles(planes[0], planes[1], planes[2]);
    }
    const Rows rows = coordinates<double>(t, size, 0, 3, t.pick<std::size_t>({24, 40}), {});
    return Positions::interleaved_doubles(rows.at<double>(), size, rows.stride);
}

Positions survey(Trial& t, std::size_t size) {
    const Rows rows = t.input(size, Format::uint8, 12, t.pick<std::size_t>({34, 12, 28, 35, 13}));
    return Positions::survey(rows.first, size, rows.stride,
                             {{t.mostly(4e-9), t.mostly(-3e-9), t.mostly(1e-9)},
                              {t.mostly(0.5), t.mostly(0), t.mostly(t.random.between(-3, 3))}});
}

Positions any_positions(Trial& t, std::size_t size, const Vertices& kind) {
    if (t.one_in(8)) {
        const std::size_t before = t.below(70);
        return whole_positions(t, before + size, kind).slice(t.about(before), size);
    }
    if (t.below(5) != 4) {
        return whole_positions(t, size, kind);
    }
    const std::size_t stored = t.about(1 + (t.one_in(2) ? t.below(40) : size));
    const Positions all = whole_positions(t, stored, kind);
    return all.subset(any_indices(t, size, stored));
}

Strided<const float> any_floats(Trial& t, std::size_t size) {
    return t.input(t.about(size), Format::float32, 1, t.pick<std::size_t>({4, 4, 12}))
        .view<float>();
}

void fill_below(Trial& t, const Rows& rows, Format format, std::size_t components,
                std::size_t end) {
    const std::size_t size = bytes_of(format);
    const auto set = [&](std::size_t i, std::uint64_t value) { // Its low bytes come first.
        std::memcpy(rows.first + i / components * rows.stride + i % components * size, &value,
                    size);
    };
    const std::size_t total = rows.usable * components;
    for (std::size_t i = 0; i < total; ++i) {
        set(i, end == 0 ? 0 : t.random.bits() % end);
    }
    if (total != 0 && t.rarely()) {
        set(t.random.below(total), t.flip() ? end : UINT64_MAX);
    }
}

Indices any_indices(Trial& t, std::size_t size, std::size_t end, bool restarts) {
    const Format formats[] = {Format::float32, Format::uint8, Format::uint16}; // For their sizes.
    const Format format = formats[t.below(3)];
    const Rows rows = t.input(size, format, 1);
    fill_below(t, rows, format, 1, end);
    for (std::size_t i = 0; restarts && i < rows.usable; ++i) {
        std::memset(rows.at<std::byte>(i), 0xFF, t.random.one_in(7) ? rows.stride : 0);
    }
    if (rows.stride == 1) {
        return {rows.at<std::uint8_t>(), size};
    }
    return rows.stride == 2 ? Indices(rows.at<std::uint16_t>(), size)
                            : Indices(rows.at<std::uint32_t>(), size);
}

ModelMatrices any_models(Trial& t, std::size_t size) {
    const std::size_t layout = t.below(4);
    const std::size_t height = layout < 2 ? 4 : 3;
    const Rows rows = t.input(size, Format::float32, 4 * height,
                              16 * height + t.pick<std::size_t>({0, 0, 32, 4}));
    const std::size_t down = layout % 2 == 0 ? 1 : 4; // From one element to its neighbours.
    const std::size_t across = layout % 2 == 0 ? height : 1;
    const bool wild = t.setting.special_values;
    const bool left_random = (t.hostile() || height == 3) && t.one_in(3);
    for (std::size_t i = 0; i < rows.usable && !left_random; ++i) {
        float* const m = rows.at<float>(i);
        const std::uint64_t dice = t.random.bits() % 32;
        const float one = wild && dice < 4 ? 0.0f : 1.0f;
        for (std::size_t k = 0; k < 9; ++k) {
            float& value = m[k % 3 * down + k / 3 * across];
            const float small = value > -9 && value < 9 ? value * 0.05f : 0;
            const bool flattened = dice >= 28 && k % 3 == 1;
            value = flattened ? 0 : one * (k % 4 == 0 ? 1 + small : small);
        }
        if (height == 4) {
            m[3 * down] = wild && dice % 4 == 0 ? 0.01f : 0;
            m[3 * down + across] = m[3 * down + 2 * across] = 0;
            m[15] = one;
        }
    }
    constexpr decltype(&ModelMatrices::row_major_4x4) makers[] = {
        ModelMatrices::column_major_4x4, ModelMatrices::row_major_4x4,
        ModelMatrices::column_major_3x4, ModelMatrices::row_major_3x4};
    return makers[layout](rows.at<float>(), size, rows.stride);
}

ModelMatrices any_listed_models(Trial& t, std::size_t size) {
    if (t.below(4) != 3) {
        return any_models(t, size);
    }
    const std::size_t stored = 1 + size / 2;
    const ModelMatrices all = any_models(t, stored);
    return all.subset(any_indices(t, size, stored));
}

PixelGrid any_image_size(Trial& t) {
    const std::size_t pixels = std::max<std::size_t>(t.count, 1);
    const std::size_t width = pixels > 5000 ? t.pick<std::size_t>({1024, 700})
                                            : t.pick<std::size_t>({pixels, 1, (pixels + 2) / 3});
    return {width, pixels / width};
}

ClipPoints float_outputs(Trial& t, std::size_t size, bool with_w) {
    const auto array = [&] { return Strided<float>(t.array<float>(size)); };
    const auto side_by_side = [&](std::size_t components, std::size_t stride) {
        return t.output_rows(size, 4 * components, stride, Holds::floats);
    };
    const std::size_t layout = t.below(7);
    Points xyz;
    if (layout < 2) {
        xyz = {array(), array(), array()};
    } else if (layout == 2 && with_w) {
        const Rows rows = side_by_side(4, t.pick<std::size_t>({16, 28}));
        return ClipPoints::interleaved(rows.at<float>(), size, rows.stride);
    } else if (layout < 5) {
        const Rows rows = side_by_side(3, t.pick<std::size_t>({12, 12, 12, 16, 32}));
        xyz = Points::interleaved(rows.at<float>(), size, rows.stride);
    } else if (layout == 5) {
        const Rows rows = side_by_side(2, t.pick<std::size_t>({8, 8, 20}));
        const std::size_t stride = rows.stride < 8 ? 0 : rows.stride;
        xyz = {{rows.at<float>(), size, stride},
               {detail::advance(rows.at<float>(), 4), size, stride},
               t.output<float>(size, 4)};
    } else {
        return {t.output<float>(size, 4), t.output<float>(size, 4), t.output<float>(size, 4),
                with_w ? t.output<float>(size, 4) : Strided<float>{}};
    }
    return {xyz.x, xyz.y, xyz.z, with_w ? array() : Strided<float>{}};
}

Points point_outputs(Trial& t, std::size_t size) {
    const ClipPoints floats = float_outputs(t, size, false);
    return {floats.x, floats.y, floats.z};
}

Points packed_outputs(Trial& t, std::size_t size) {
    return Points::packed(t.output_rows(size, 12, 0, Holds::floats).at<float>(), size);
}

DoublePoints double_outputs(Trial& t, std::size_t size) {
    if (t.below(3) == 1) {
        const Rows rows = t.output_rows(size, 24, t.pick<std::size_t>({24, 40}), Holds::doubles);
        return DoublePoints::interleaved(rows.at<double>(), size, rows.stride);
    }
    return {t.output<double>(size, 8), t.output<double>(size, 8), t.output<double>(size, 8)};
}

ScreenPoints screen_outputs(Trial& t, std::size_t size, bool may_have_w) {
    const ClipPoints floats = float_outputs(t, size, may_have_w && t.flip());
    return {floats.x, floats.y, floats.z, floats.w,
            t.below(3) == 0 ? Strided<std::uint8_t>{} : t.output<std::uint8_t>(size)};
}

VisiblePoints visible_outputs(Trial& t, std::size_t size) {
    const ClipPoints floats = float_outputs(t, size, t.flip());
    return {floats.x, floats.y, floats.z, floats.w, t.output<std::uint32_t>(size, 4)};
}

void list_indices(Trial& t, std::size_t total, std::span<std::uint32_t>& kept, const Forms& forms,
                  bool ascending) {
    const std::size_t size =
        t.list(forms, total, 1, [&](std::size_t room) { kept = t.array<std::uint32_t>(room); });
    kept = kept.first(size);
    for (std::size_t i = 0; i < t.to_check(size); ++i) {
        t.require(kept[i] < total && (!ascending || i == 0 || kept[i - 1] < kept[i]),
                  "indices name elements, in order");
    }
}

} // namespace frusta::test
