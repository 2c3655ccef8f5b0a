// One run of a batch call: it makes the buffers, and keeps a transcript of what came back.
#pragma once

#include "input.hpp"

#include <frusta/bounds.hpp>
#include <frusta/options.hpp>
#include <frusta/points.hpp>
#include <frusta/result.hpp>
#include <frusta/visible.hpp>

#include <span>
#include <type_traits>
#include <vector>

namespace frusta::fuzz {

/// Each buffer is a heap block of exactly the size that its view claims, so that AddressSanitizer
/// sees any access beyond it.
class Trial : public Input {
public:
    Trial(const Input& input, const Options& options);

    const Options& options() const { return options_; }
    const std::vector<std::uint64_t>& transcript() const { return transcript_; }

    std::size_t count() { return rarely() ? std::size_t{5} * byte() : below(70); }
    /// Mostly `right` itself.
    std::size_t about(std::size_t right) { return rarely() ? count() : right; }

    Indices indices(std::size_t count, std::size_t vertices);
    Positions positions(std::size_t size);
    Boxes boxes(std::size_t count);
    /// `floats_each` floats in each element.
    Strided<const float> floats(std::size_t count, std::size_t floats_each = 1);

    template <class T>
    Strided<T> output(std::size_t count) {
        if (byte() >= 224) {
            return {};
        }
        return view<T>(add_output(about(count), stride(sizeof(T), alignof(T)), sizeof(T),
                                  std::is_same_v<T, float>));
    }
    /// Stands outside the transcript, since its elements may have padding.
    template <class T>
    std::span<T> array(std::size_t count) {
        return {static_cast<T*>(allocate(count * sizeof(T))), count};
    }
    /// Separate arrays, or one of whole vertices.
    Points points(std::size_t count);
    ClipPoints clip_points(std::size_t count);
    ScreenPoints screen_points(std::size_t count);
    VisiblePoints visible_points(std::size_t count);

    void note(std::uint64_t value) { transcript_.push_back(value); }
    void note_float(float value);

    /// Notes the error, and says whether there was none. After an error no output may be touched.
    template <class T>
    bool succeeded(const Result<T>& result) {
        note(static_cast<std::uint64_t>(result.error()));
        check_outputs(result.has_value());
        return result.has_value();
    }
    /// Notes the first elements of every output.
    void note_outputs(std::size_t count = SIZE_MAX);

private:
    struct Output {
        std::uint8_t* first;
        std::size_t count;
        std::size_t stride;
        std::size_t element_bytes;
        bool of_floats;
    };

    template <class T>
    static Strided<T> view(const Output& output) {
        return {reinterpret_cast<T*>(output.first), output.count, output.stride};
    }

    std::size_t stride(std::size_t element_bytes, std::size_t alignment);
    void* allocate(std::size_t bytes);
    const void* filled(std::size_t bytes, Format format);
    Positions whole_positions(std::size_t count);
    Positions survey_records(std::size_t count);
    Output add_output(std::size_t count, std::size_t stride, std::size_t element_bytes,
                      bool of_floats);
    template <class Outputs>
    Outputs interleaved(std::size_t count, std::size_t components);
    void check_outputs(bool may_be_written) const;
    std::uint32_t random();

    Options options_;
    std::uint64_t random_state_;
    std::vector<std::vector<std::uint8_t>> blocks_;
    std::vector<Output> outputs_;
    std::vector<std::uint64_t> transcript_;
};

} // namespace frusta::fuzz
