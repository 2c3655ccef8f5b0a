// The calls of the layout sweep: how each is made, and what it should give.
#pragma once

#include "geometry.hpp"

#include <functional>

namespace bench {

/// The words of each result, in order. NaN allows any value.
using Answer = std::vector<std::array<float, 4>>;

/// What a call's arguments are made from.
struct CallArguments {
    const Geometry& geometry;
    frusta::Options options;
    frusta::Positions in;
    frusta::Positions box_max;
    std::span<float> scratch;
    frusta::VertexStore& store;
    std::array<frusta::Strided<float>, 4> out; ///< Each word, if it is wanted.
};

/// Makes the call, and returns how many elements it wrote. It borrows its `CallArguments`.
using BoundCall = std::function<std::size_t()>;

/// What a result's last word holds. The others are floats.
enum class LastWord : std::uint8_t { coordinate, index, flags };

struct SweptCall {
    const char* name;
    LoopKind kind;
    std::vector<OutputForm> outputs;
    std::size_t words; ///< In a whole result, but for flags.
    LastWord last;
    frusta::Mat4 matrix; ///< For the plain loop and for `answer`.
    Answer (*answer)(const Geometry& geometry, const frusta::Mat4& matrix);
    BoundCall (*bind)(const CallArguments& arguments);
};

std::vector<SweptCall> swept_calls();

} // namespace bench
