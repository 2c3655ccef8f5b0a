#include "kernels/harness.hpp"

#include "kernels/guarded_memory.hpp"
#include "support/backends.hpp"

#include <algorithm>

namespace frusta::test {
namespace {

constexpr int pattern = 0xA5;

Options with_streaming(Options options, Random& random) {
    options.streaming = random.one_in(3) ? Streaming::always : Streaming::automatic;
    return options;
}

std::vector<std::size_t> counts_to_try() {
    std::vector<std::size_t> counts = {255, 256, 257, 1031};
    if (!is_quick()) {
        counts.push_back(4099);
    }
    for (std::size_t count = 0; count <= 70; ++count) {
        counts.push_back(count);
    }
    return counts;
}

} // namespace

Trial::Trial(std::uint64_t seed, std::size_t elements, std::size_t placement,
             const Options& backend)
    : random(seed), count(elements), options(with_streaming(backend, random)),
      placement_(placement), aligned_alike_(!random.one_in(3)),
      specials_one_in_(random.pick<std::size_t>({4, 40, SIZE_MAX})) {}

float Trial::coordinate() {
    if (random.one_in(specials_one_in_)) {
        return random.special();
    }
    return random.one_in(4) ? static_cast<float>(random.below(7)) - 2 : 8 * random.signed_unit();
}

Camera Trial::camera() {
    return random.one_in(4) ? simple_camera(random_conventions(random)) : random_camera(random);
}

std::byte* Trial::input(std::size_t size, std::size_t element_size, std::size_t stride,
                        std::size_t alignment) {
    constexpr std::size_t reach = 256;
    const std::size_t shift = aligned_alike_ ? 0 : regions_used_;
    const std::span<std::byte> region = guarded_region(regions_used_++);
    const std::size_t bytes = size == 0 ? 0 : (size - 1) * stride + element_size;
    REQUIRE(bytes + 2 * reach < region.size());
    const bool last = placement_ == at_the_end;
    last_surroundings_ = last ? region.last(bytes + reach) : region.first(bytes + 2 * reach);
    std::memset(last_surroundings_.data(), pattern, last_surroundings_.size());
    return region.data() +
           (last ? region.size() - bytes : placement_ * (1 + shift) % 16 * alignment);
}

template <class T>
T* Trial::filled(std::size_t size, std::size_t components, std::size_t stride) {
    std::byte* first = input(size, components * sizeof(T), stride, sizeof(T));
    for (std::size_t i = 0; i < size * components; ++i) {
        T value;
        if constexpr (std::is_same_v<T, double>) {
            const double wobble = random.one_in(4) ? 1 : random.between(1, 1.0001);
            value = coordinate() * wobble;
        } else if constexpr (std::is_same_v<T, float>) {
            value = coordinate();
        } else {
            value = static_cast<T>(random.bits());
        }
        std::memcpy(first + i / components * stride + i % components * sizeof(T), &value,
                    sizeof(T));
    }
    return reinterpret_cast<T*>(first);
}

Positions Trial::planar(std::size_t size) {
    const float* planes[] = {filled<float>(size, 1, 4), filled<float>(size, 1, 4),
                             filled<float>(size, 1, 4)};
    return Positions::planar({planes[0], size}, {planes[1], size}, {planes[2], size});
}

Positions Trial::interleaved(std::size_t size, std::size_t stride) {
    return Positions::interleaved(filled<float>(size, 3, stride), size, stride);
}

Strided<const float> Trial::floats(std::size_t size) {
    const auto stride = random.pick<std::size_t>({4, 4, 12});
    return {filled<float>(size, 1, stride), size, stride};
}

Positions Trial::doubles(std::size_t size) {
    if (random.one_in(3)) {
        const auto stride = random.pick<std::size_t>({12, 13, 28, 35});
        const SurveyScale scale = {{4e-9, -3e-9, 1e-9}, {0.5, 0, random.between(-3, 3)}};
        return Positions::survey(filled<std::uint8_t>(size, 12, stride), size, stride, scale);
    }
    if (random.one_in(2)) {
        const auto stride = random.pick<std::size_t>({24, 40});
        return Positions::interleaved_doubles(filled<double>(size, 3, stride), size, stride);
    }
    const double* planes[] = {filled<double>(size, 1, 8), filled<double>(size, 1, 8),
                              filled<double>(size, 1, 8)};
    return Positions::planar_doubles({planes[0], size}, {planes[1], size}, {planes[2], size});
}

Positions Trial::quantized(std::size_t size) {
    const Format format =
        random.pick({Format::float16, Format::int16, Format::uint16, Format::snorm16,
                     Format::unorm16, Format::int8, Format::uint8, Format::snorm8, Format::unorm8});
    const bool bytes = format == Format::int8 || format == Format::uint8 ||
                       format == Format::snorm8 || format == Format::unorm8;
    const std::size_t stride = (bytes ? 1 : 2) * random.pick<std::size_t>({3, 4, 7, 16});
    const void* first = bytes ? static_cast<void*>(filled<std::uint8_t>(size, 3, stride))
                              : filled<std::uint16_t>(size, 3, stride);
    const float scale = random.pick({1.0f, 7.3f, 0.031f, 0.0002f});
    return Positions::quantized(first, size, stride, format,
                                {{scale, -scale, 2 * scale}, {0, 0.7f, -1.3f}});
}

Positions Trial::positions(std::size_t size, bool with_doubles) {
    const bool subset = random.one_in(5);
    const std::size_t stored = subset ? 1 + random.below(40) : size;
    const std::size_t kind = random.below(with_doubles ? 8 : 6);
    Positions all;
    if (kind < 2) {
        all = planar(stored);
    } else if (kind < 4) {
        all = interleaved(stored, random.pick<std::size_t>({12, 12, 16, 20, 32, 44}));
    } else {
        all = kind < 6 ? quantized(stored) : doubles(stored);
    }
    return subset ? all.subset(indices(size, stored)) : all;
}

Indices Trial::indices(std::size_t size, std::size_t vertices) {
    const auto chosen = [&]<class Index>(Index* first) {
        std::generate_n(first, size, [&] { return static_cast<Index>(random.below(vertices)); });
        return Indices(first, size);
    };
    if (vertices <= 256 && random.one_in(4)) {
        return chosen(reinterpret_cast<std::uint8_t*>(input(size, 1, 1, 1)));
    }
    return random.one_in(2) ? chosen(reinterpret_cast<std::uint16_t*>(input(size, 2, 2, 2)))
                            : chosen(reinterpret_cast<std::uint32_t*>(input(size, 4, 4, 4)));
}

std::byte* Trial::add_output(std::size_t size, std::size_t element_size, std::size_t stride,
                             bool floats) {
    std::byte* first = input(size, element_size, stride, std::min<std::size_t>(element_size, 4));
    outputs_.push_back({last_surroundings_, first, size, element_size, stride, floats});
    return first;
}

ClipPoints Trial::float_outputs(std::size_t size, bool with_w) {
    const auto rows = [&](std::size_t components, std::size_t stride) {
        return reinterpret_cast<float*>(add_output(size, 4 * components, stride, true));
    };
    const auto w_array = [&] { return with_w ? output<float>(size) : Strided<float>{}; };
    switch (random.below(with_w ? 7 : 6)) {
    case 0:
    case 1:
        return {output<float>(size), output<float>(size), output<float>(size), w_array()};
    case 2:
    case 3: {
        const auto stride = random.pick<std::size_t>({12, 12, 12, 16, 32});
        const Points points = Points::interleaved(rows(3, stride), size, stride);
        return {points.x, points.y, points.z, w_array()};
    }
    case 4:
        return {any_output<float>(size), any_output<float>(size), any_output<float>(size),
                with_w ? any_output<float>(size) : Strided<float>{}};
    case 5: {
        const auto stride = random.pick<std::size_t>({8, 8, 20});
        float* const pairs = rows(2, stride);
        return {
            {pairs, size, stride}, {pairs + 1, size, stride}, any_output<float>(size), w_array()};
    }
    default: {
        const auto stride = random.pick<std::size_t>({16, 28});
        return ClipPoints::interleaved(rows(4, stride), size, stride);
    }
    }
}

std::vector<std::uint64_t> Trial::finish() {
    for (const Output& out : outputs_) {
        const std::size_t word_size = std::min<std::size_t>(out.element_size, 4);
        for (std::size_t i = 0; i < out.size; ++i) {
            std::byte* element = out.first + i * out.stride;
            for (std::size_t at = 0; i < meaningful_ && at < out.element_size; at += word_size) {
                std::uint32_t word = 0;
                std::memcpy(&word, element + at, word_size);
                record(out.floats ? canonical_bits(std::bit_cast<float>(word)) : word);
            }
            std::memset(element, pattern, out.element_size);
        }
        const std::byte* around = out.surroundings.data();
        const bool untouched = around[0] == std::byte{pattern} &&
                               std::memcmp(around, around + 1, out.surroundings.size() - 1) == 0;
        REQUIRE_MESSAGE(untouched, "a byte beside an output was written");
    }
    return std::move(record_);
}

void compare_with_reference(void (*scenario)(Trial&)) {
    const std::vector<Options> backends = every_backend();
    const auto compare = [&](std::size_t count, std::size_t placement) {
        INFO("count ", count, ", placement ", placement);
        const auto play = [&](const Options& options) {
            INFO(describe(options));
            Trial trial(count * 100 + placement, count, placement, options);
            scenario(trial);
            return trial.finish();
        };
        for (const Arithmetic arithmetic : {Arithmetic::unfused, Arithmetic::fused}) {
            const std::vector<std::uint64_t> expected = play({Backend::scalar, arithmetic});
            for (const Options& options : backends) {
                if (options.backend != Backend::scalar && options.arithmetic == arithmetic) {
                    const bool equals_reference = play(options) == expected;
                    REQUIRE_MESSAGE(equals_reference, describe(options));
                }
            }
        }
    };
    for (const std::size_t count : counts_to_try()) {
        for (std::size_t placement = 0; placement <= Trial::at_the_end; ++placement) {
            // A quick run gives each count one placement, and most of them the end.
            if (!is_quick() || placement == (count % 3 == 0 ? count % 16 : Trial::at_the_end)) {
                compare(count, placement);
            }
        }
    }
}

} // namespace frusta::test
