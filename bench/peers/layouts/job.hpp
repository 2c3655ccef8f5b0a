// The layouts of the layout sweep, and the job that each of its plain loops is given.
#pragma once

#include "peers/registry.hpp"

#include <cstdint>

namespace bench {

enum class Scalar : std::uint8_t { float32, float64, float16, int16, int8 };
enum class Order : std::uint8_t { direct, indexed };

/// A stride counts scalars, and 1 means an array for each component.
struct InputForm {
    const char* name;
    std::size_t stride;
    Scalar scalar;
    Order order = Order::direct;
};

inline constexpr InputForm input_forms[] = {
    {"planar", 1, Scalar::float32},
    {"packed", 3, Scalar::float32},
    {"struct16", 4, Scalar::float32},
    {"struct20", 5, Scalar::float32},
    {"struct32", 8, Scalar::float32},
    {"struct44", 11, Scalar::float32},
    {"planar-doubles", 1, Scalar::float64},
    {"packed-doubles", 3, Scalar::float64},
    {"float16", 4, Scalar::float16},
    {"int16", 3, Scalar::int16},
    {"int8", 4, Scalar::int8},
    {"planar-subset", 1, Scalar::float32, Order::indexed},
    {"packed-subset", 3, Scalar::float32, Order::indexed},
};

/// What 1 stands for in the integer formats.
inline constexpr float integer_step = 0.75F;

enum class OutputForm : std::uint8_t {
    planar,
    packed,
    in_struct, ///< At the start of 32 bytes.
    xy,        ///< Packed pairs, and nothing else.
    flags,     ///< x, y, depth and a byte of flags, in 16 bytes.
};

/// How an output element lies, in words of four bytes. A stride of 1 means an array for each word.
struct OutputShape {
    std::size_t words;
    std::size_t stride;
};

/// For a call whose whole result is `words` long.
constexpr OutputShape shape_of(OutputForm form, std::size_t words) {
    switch (form) {
    case OutputForm::planar:
        return {words, 1};
    case OutputForm::packed:
        return {words, words};
    case OutputForm::in_struct:
        return {words, 8};
    case OutputForm::xy:
        return {2, 2};
    default:
        return {4, 4};
    }
}

/// Calls that differ only in their matrix share a loop.
enum class LoopKind : std::uint8_t {
    divide,
    clip,
    affine,
    unit_length,
    copy,
    instances,
    visible,
    boxes,
    spheres,
    rects,
    triangles,
};

/// Column by column.
struct EitherMatrix {
    float narrow[16];
    double wide[16];
};

struct InputArrays {
    const void* planes[3]; ///< Only the first, unless planar.
    const std::uint32_t* indices;
};

struct LayoutJob {
    EitherMatrix matrix; ///< With the viewport in it, for a call that has one.
    EitherMatrix to_clip;
    float planes[6][4];
    float width;
    float height;
    InputArrays in;
    InputArrays max; ///< Of boxes, whose other corner is `in`.
    const float* radii;
    const float* models;
    std::size_t mesh_vertices; ///< In each instance.
    const std::uint32_t* corners;
    float* scratch; ///< Three floats for each vertex.
    float* out[4];  ///< Each word of the first element.
    std::size_t count;
};

struct LayoutPeer {
    LoopKind kind;
    std::size_t in; ///< In `input_forms`.
    OutputForm out;
    PeerCall<LayoutJob> run;
};

} // namespace bench
