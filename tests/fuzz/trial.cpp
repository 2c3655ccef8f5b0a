#include "trial.hpp"

#include <bit>
#include <cstring>

namespace frusta::fuzz {
namespace {

constexpr std::uint8_t untouched = 0xA5;
constexpr std::size_t overflowing_stride = SIZE_MAX - 7;

/// A view that no memory could hold must be refused, so it gets one element.
std::size_t extent(std::size_t count, std::size_t stride, std::size_t element_bytes) {
    if (count == 0) {
        return 0;
    }
    return (stride == overflowing_stride ? 0 : (count - 1) * stride) + element_bytes;
}

std::size_t component_bytes(Format format) {
    constexpr std::size_t sizes[] = {4, 8, 2, 1, 1, 2, 2, 1, 1, 2, 2};
    const auto index = static_cast<std::size_t>(format);
    return index < std::size(sizes) ? sizes[index] : 1;
}

} // namespace

Trial::Trial(const Input& input, const Options& options)
    : Input(input), options_(options), random_state_(byte()) {}

std::uint32_t Trial::random() {
    random_state_ = random_state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(random_state_ >> 32);
}

std::size_t Trial::stride(std::size_t element_bytes, std::size_t alignment) {
    if (rarely()) {
        return flip() ? overflowing_stride : element_bytes - alignment;
    }
    return element_bytes + (flip() ? alignment * below(12) : 0);
}

void* Trial::allocate(std::size_t bytes) {
    return blocks_.emplace_back(bytes, untouched).data();
}

// A few of the fuzzer's bytes stand for many values: a seed, and how often to be awkward.
const void* Trial::filled(std::size_t bytes, Format format) {
    auto* block = static_cast<std::uint8_t*>(allocate(bytes));
    const std::size_t awkward_in_256 = flip() ? byte() : 0;
    const double step = flip() ? 1 : 0x1p-20; // Whole numbers often lie exactly on a plane.
    const double scale = number_or(1);
    const auto steps = static_cast<std::uint32_t>(8 / step) + 1;
    const std::size_t size = component_bytes(format);
    for (std::size_t at = 0; at + size <= bytes; at += size) {
        const std::uint32_t bits = random();
        const double wide = random() % 256 < awkward_in_256 ? awkward_number(bits)
                                                            : (bits % steps * step - 4) * scale;
        const auto narrow = static_cast<float>(wide);
        if (format == Format::float64) {
            std::memcpy(block + at, &wide, size);
        } else if (format == Format::float32) {
            std::memcpy(block + at, &narrow, size);
        } else {
            std::memcpy(block + at, &bits, size);
        }
    }
    return rarely() && flip() ? nullptr : block;
}

Strided<const float> Trial::floats(std::size_t count, std::size_t floats_each) {
    const std::size_t element_bytes = floats_each * sizeof(float);
    const std::size_t apart = stride(element_bytes, sizeof(float));
    const void* first = filled(extent(count, apart, element_bytes), Format::float32);
    return {static_cast<const float*>(first), count, apart};
}

Indices Trial::indices(std::size_t count, std::size_t vertices) {
    const auto make = [&](auto values) {
        using Index = typename decltype(values)::value_type;
        for (Index& index : values) {
            index = static_cast<Index>(vertices == 0 ? 0 : random() % vertices);
        }
        if (count != 0 && rarely()) {
            values[random() % count] = static_cast<Index>(flip() ? vertices : SIZE_MAX);
        }
        return Indices(values);
    };
    return flip() ? make(array<std::uint16_t>(count)) : make(array<std::uint32_t>(count));
}

Positions Trial::whole_positions(std::size_t count) {
    const auto plane = [&]<class T>(T, Format format) {
        const std::size_t size = about(count);
        return std::span(static_cast<const T*>(filled(size * sizeof(T), format)), size);
    };
    const std::size_t layout = below(8);
    if (layout < 3) {
        return Positions::planar(plane(0.0F, Format::float32), plane(0.0F, Format::float32),
                                 plane(0.0F, Format::float32));
    }
    if (layout == 3) {
        return Positions::planar_doubles(plane(0.0, Format::float64), plane(0.0, Format::float64),
                                         plane(0.0, Format::float64));
    }
    if (layout < 6) {
        const Strided<const float> vertices = floats(count, 3);
        return Positions::interleaved(vertices.data(), count, vertices.stride_bytes());
    }
    if (layout == 6 && flip()) {
        return survey_records(count);
    }
    const auto format = enumerator<Format>(11);
    const std::size_t size = component_bytes(format);
    const std::size_t apart = stride(3 * size, size);
    Dequantization dequantization;
    for (std::size_t axis = 0; axis < 3 && flip(); ++axis) {
        dequantization.scale[axis] = static_cast<float>(number());
        dequantization.offset[axis] = static_cast<float>(number());
    }
    return Positions::quantized(filled(extent(count, apart, 3 * size), format), count, apart,
                                format, dequantization);
}

Positions Trial::survey_records(std::size_t count) {
    constexpr std::size_t xyz_bytes = 3 * sizeof(std::int32_t);
    const std::size_t apart = stride(xyz_bytes, 1);
    SurveyScale survey;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        survey.scale[axis] = number_or(0x1p-29); // Spreads the integers from -4 to 4.
        survey.offset[axis] = number_or(0);
    }
    return Positions::survey(filled(extent(count, apart, xyz_bytes), Format::uint8), count, apart,
                             survey);
}

Positions Trial::positions(std::size_t size) {
    const std::size_t kind = below(8);
    if (kind < 6) {
        return whole_positions(size);
    }
    const std::size_t extra = count();
    if (kind == 6) {
        return whole_positions(size + extra).slice(about(extra), size);
    }
    const Positions vertices = whole_positions(extra);
    return vertices.subset(indices(size, extra));
}

Boxes Trial::boxes(std::size_t count) {
    if (flip()) {
        return {positions(count), positions(about(count))};
    }
    const Strided<const float> corners = floats(count, 6);
    return Boxes::interleaved(corners.data(), count, corners.stride_bytes());
}

Trial::Output Trial::add_output(std::size_t count, std::size_t stride, std::size_t element_bytes,
                                bool of_floats) {
    auto* first = static_cast<std::uint8_t*>(allocate(extent(count, stride, element_bytes)));
    return outputs_.emplace_back(Output{first, count, stride, element_bytes, of_floats});
}

template <class Outputs>
Outputs Trial::interleaved(std::size_t count, std::size_t components) {
    const std::size_t bytes = components * sizeof(float);
    const Output vertices = add_output(count, stride(bytes, sizeof(float)), bytes, true);
    return Outputs::interleaved(view<float>(vertices).data(), count, vertices.stride);
}

Points Trial::points(std::size_t count) {
    return flip() ? interleaved<Points>(count, 3)
                  : Points{output<float>(count), output<float>(count), output<float>(count)};
}

ClipPoints Trial::clip_points(std::size_t count) {
    if (flip()) {
        return interleaved<ClipPoints>(count, 4);
    }
    const Points xyz = points(count);
    return {xyz.x, xyz.y, xyz.z, output<float>(count)};
}

ScreenPoints Trial::screen_points(std::size_t count) {
    const ClipPoints values = clip_points(count);
    return {values.x, values.y, values.z, values.w, output<std::uint8_t>(count)};
}

VisiblePoints Trial::visible_points(std::size_t count) {
    const ClipPoints values = clip_points(count);
    return {values.x, values.y, values.z, values.w, output<std::uint32_t>(count)};
}

void Trial::check_outputs(bool may_be_written) const {
    for (const Output& output : outputs_) {
        const std::size_t bytes = extent(output.count, output.stride, output.element_bytes);
        for (std::size_t at = 0; at < bytes; ++at) {
            if (output.first[at] != untouched) {
                require(may_be_written, "a call that fails writes nothing");
                require(output.stride == 0 || at % output.stride < output.element_bytes,
                        "gaps between outputs are never written");
            }
        }
    }
}

void Trial::note_float(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const bool is_nan = (bits & 0x7FFFFFFF) > 0x7F800000;
    note(is_nan ? 0x7FC00000 : bits); // A NaN's sign and payload are not promised.
}

void Trial::note_outputs(std::size_t count) {
    for (const Output& output : outputs_) {
        const std::size_t size = output.of_floats ? sizeof(float) : 1;
        for (std::size_t i = 0; i < count && i < output.count; ++i) {
            for (std::size_t at = 0; at < output.element_bytes; at += size) {
                const std::uint8_t* value = output.first + i * output.stride + at;
                if (output.of_floats) {
                    note_float(*reinterpret_cast<const float*>(value));
                } else {
                    note(*value);
                }
            }
        }
    }
}

} // namespace frusta::fuzz
