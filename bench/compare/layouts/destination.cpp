#include "destination.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace bench {
namespace {

template <class T>
float value_at(const float* word) {
    T value;
    std::memcpy(&value, word, sizeof(value));
    return static_cast<float>(value);
}

} // namespace

std::array<frusta::Strided<float>, 4> Destination::views() const {
    std::array<frusta::Strided<float>, 4> all;
    for (std::size_t word = 0; word < shape.words; ++word) {
        all[word] = {first[word], count, shape.stride * sizeof(float)};
    }
    return all;
}

void Destination::spoil() const {
    // All ones: NaN, and an index and flags that cannot be right.
    for (std::size_t plane = 0; plane < (shape.stride == 1 ? shape.words : 1); ++plane) {
        std::memset(first[plane], 0xFF, count * shape.stride * sizeof(float));
    }
}

Destination destination_in(frusta::VertexStore& store) {
    return {{store.x().data(), store.y().data(), store.z().data(), nullptr},
            shape_of(OutputForm::planar, 3),
            LastWord::coordinate,
            store.size()};
}

OutputMemory::OutputMemory(std::size_t count, std::size_t offset)
    : count_(count), skipped_floats_(offset / sizeof(float)) {
    const std::size_t widest = shape_of(OutputForm::in_struct, 4).stride;
    for (std::size_t plane = 0; plane < 4; ++plane) {
        planes_[plane] = {skipped_floats_ + count * (plane == 0 ? widest : 1), Use::output};
    }
}

Destination OutputMemory::destination(const SweptCall& call, OutputForm form) const {
    Destination out = {{}, shape_of(form, call.words), call.last, count_};
    if (form == OutputForm::xy || form == OutputForm::flags) {
        out.last = form == OutputForm::xy ? LastWord::coordinate : LastWord::flags;
    }
    for (std::size_t word = 0; word < 4; ++word) {
        out.first[word] = out.shape.stride == 1 ? &planes_[word][skipped_floats_]
                                                : &planes_[0][skipped_floats_ + word];
    }
    return out;
}

Expected::Expected(Answer answer) : answer_(std::move(answer)) {
    for (const auto& words : answer_) {
        for (std::size_t word = 0; word < 4; ++word) {
            tolerances_[word] = std::max(tolerances_[word], 2e-5F * std::abs(words[word]));
        }
    }
}

void Expected::check(const Destination& out, std::size_t written) const {
    if (written != answer_.size()) {
        throw std::runtime_error(std::to_string(written) + " results, not " +
                                 std::to_string(answer_.size()));
    }
    for (std::size_t word = 0; word < out.shape.words; ++word) {
        const LastWord holds = word + 1 == out.shape.words ? out.last : LastWord::coordinate;
        const float tolerance = holds == LastWord::coordinate ? tolerances_[word] : 0;
        for (std::size_t i = 0; i < written; ++i) {
            const float* at = out.first[word] + i * out.shape.stride;
            const float found = holds == LastWord::coordinate ? *at
                                : holds == LastWord::index    ? value_at<std::uint32_t>(at)
                                                              : value_at<std::uint8_t>(at);
            const float wanted = answer_[i][word];
            if (!(std::abs(found - wanted) <= tolerance) && !std::isnan(wanted)) {
                throw std::runtime_error(std::to_string(found) + ", not " + std::to_string(wanted) +
                                         ", at element " + std::to_string(i));
            }
        }
    }
}

} // namespace bench
