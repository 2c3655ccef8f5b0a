// Where the layout sweep's results go, and how they are checked there.
#pragma once

#include "calls.hpp"

namespace bench {

struct Destination {
    std::array<float*, 4> first; ///< Each word of the first element.
    OutputShape shape;
    LastWord last;
    std::size_t count;

    /// Of the words that are wanted.
    std::array<frusta::Strided<float>, 4> views() const;
    void spoil() const;
};

Destination destination_in(frusta::VertexStore& store);

/// Room for any output form, in arrays that start `offset` bytes past a cache line.
class OutputMemory {
public:
    OutputMemory(std::size_t count, std::size_t offset);

    Destination destination(const SweptCall& call, OutputForm form) const;

private:
    std::size_t count_;
    std::size_t skipped_floats_;
    Buffer<float> planes_[4]; // Interleaved forms use the first.
};

class Expected {
public:
    explicit Expected(Answer answer);

    /// Throws std::runtime_error at the first wrong result.
    void check(const Destination& out, std::size_t written) const;

private:
    Answer answer_;
    std::array<float, 4> tolerances_ = {};
};

} // namespace bench
