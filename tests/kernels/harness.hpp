// Compares every backend with the reference, bit for bit.
//
// A scenario builds its inputs from a seeded Trial, makes a call, and records what came back. The
// harness plays it on the reference and on each backend, at each count and placement in memory,
// and requires equal records and untouched surroundings.
#pragma once

#include "support/scenes.hpp"

#include <cstring>

namespace frusta::test {

class Trial {
public:
    /// Placements below this start that many elements after a guard page; this one ends at one.
    static constexpr std::size_t at_the_end = 16;

    Trial(std::uint64_t seed, std::size_t elements, std::size_t placement, const Options& backend);

    Random random;
    const std::size_t count;
    const Options options;

    /// Mostly ordinary values, some special ones, and some that put vertices exactly on planes.
    float coordinate();
    Camera camera();

    /// Any layout of any format, or a subset of one.
    Positions positions(std::size_t size, bool with_doubles = true);
    Positions planar(std::size_t size);
    Positions interleaved(std::size_t size, std::size_t stride);
    Strided<const float> floats(std::size_t size);
    Indices indices(std::size_t size, std::size_t vertices);

    /// `size` elements of `element_size` bytes, guarded. The gaps hold a pattern.
    std::byte* input(std::size_t size, std::size_t element_size, std::size_t stride,
                     std::size_t alignment);

    /// Guarded, and recorded by `finish`. A stride of 0 picks one.
    template <class T>
    Strided<T> output(std::size_t size, std::size_t stride = sizeof(T)) {
        stride = stride != 0 ? stride : sizeof(T) * random.pick<std::size_t>({1, 1, 2, 5});
        std::byte* first = add_output(size, sizeof(T), stride, std::is_same_v<T, float>);
        return {reinterpret_cast<T*>(first), size, stride};
    }

    /// As `output` with any stride, or skipped.
    template <class T>
    Strided<T> any_output(std::size_t size) {
        return random.one_in(4) ? Strided<T>{} : output<T>(size, 0);
    }

    /// Three or four outputs: arrays, side by side in one buffer, or each its own way.
    ClipPoints float_outputs(std::size_t size, bool with_w);

    /// Only the first `size` elements of each output mean anything.
    void keep_only(std::size_t size) { meaningful_ = size; }

    void record(std::uint64_t value) { record_.push_back(value); }
    void record(Summary summary) { record(std::uint64_t{summary.any} << 8 | summary.all); }

    /// The record, with the outputs. Fails the test if a byte beside an output was written.
    std::vector<std::uint64_t> finish();

private:
    struct Output {
        std::span<std::byte> surroundings;
        std::byte* first;
        std::size_t size, element_size, stride;
        bool floats;
    };

    std::byte* add_output(std::size_t size, std::size_t element_size, std::size_t stride,
                          bool floats);
    Positions doubles(std::size_t size);
    Positions quantized(std::size_t size);

    template <class T>
    T* filled(std::size_t size, std::size_t components, std::size_t stride);

    std::size_t placement_;
    bool aligned_alike_;
    std::size_t specials_one_in_;
    std::size_t regions_used_ = 0;
    std::size_t meaningful_ = SIZE_MAX;
    std::span<std::byte> last_surroundings_;
    std::vector<Output> outputs_;
    std::vector<std::uint64_t> record_;
};

void compare_with_reference(void (*scenario)(Trial&));

} // namespace frusta::test
