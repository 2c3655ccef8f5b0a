// The loop that a user writes over their own types, where every stride is a constant.
#pragma once

#include "job.hpp"
#include "peers/loops.hpp"

#include <bit>
#include <iterator>
#include <tuple>
#include <utility>

namespace bench {

/// For finite values, by arithmetic that vectorises.
inline float from_half(std::uint16_t half) {
    const std::uint32_t bits = (half & 0x8000U) << 16 | (half & 0x7FFFU) << 13;
    return std::bit_cast<float>(bits) * 0x1p112F;
}

/// Gives integers as they are stored. A loop has their step in its matrix.
template <Scalar Kind, std::size_t Stride, Order How = Order::direct>
struct Reader {
    using Stored =
        std::tuple_element_t<static_cast<std::size_t>(Kind),
                             std::tuple<float, double, std::uint16_t, std::int16_t, std::int8_t>>;
    using Real = std::conditional_t<Kind == Scalar::float64, double, float>;
    static constexpr Real step = Kind == Scalar::int16 || Kind == Scalar::int8 ? integer_step : 1;

    InputArrays arrays;

    Real operator()(std::size_t i, std::size_t axis) const {
        const std::size_t at = How == Order::indexed ? arrays.indices[i] : i;
        const auto* plane = static_cast<const Stored*>(arrays.planes[Stride == 1 ? axis : 0]);
        const Stored stored = plane[Stride == 1 ? at : Stride * at + axis];
        if constexpr (Kind == Scalar::float16) {
            return from_half(stored);
        } else {
            return stored;
        }
    }
};

template <std::size_t In>
using ReaderOf = Reader<input_forms[In].scalar, input_forms[In].stride, input_forms[In].order>;

struct Words {
    float at[4];
};

/// Multiplies in the input's precision, and narrows the results.
template <class Real>
struct TypedMatrix {
    Real m[16];

    template <class Read>
    Words operator()(const Read& read, std::size_t i) const {
        return times(read(i, 0), read(i, 1), read(i, 2));
    }

    Words times(Real x, Real y, Real z) const {
        const auto row = [&](std::size_t k) {
            return static_cast<float>(m[12 + k] + m[k] * x + m[4 + k] * y + m[8 + k] * z);
        };
        return {{row(0), row(1), row(2), row(3)}};
    }
};

template <class Read>
TypedMatrix<typename Read::Real> matrix_for(const EitherMatrix& matrix) {
    TypedMatrix<typename Read::Real> typed = {};
    for (std::size_t i = 0; i < 16; ++i) {
        if constexpr (std::is_same_v<typename Read::Real, double>) {
            typed.m[i] = matrix.wide[i];
        } else {
            typed.m[i] = matrix.narrow[i] * (i < 12 ? Read::step : 1);
        }
    }
    return typed;
}

template <class Real>
struct Divide {
    TypedMatrix<Real> matrix;

    template <class Read>
    Words operator()(const Read& read, std::size_t i) const {
        const Words v = matrix(read, i);
        const float inv_w = 1 / v.at[3];
        return {{v.at[0] * inv_w, v.at[1] * inv_w, v.at[2] * inv_w}};
    }
};

/// Writes the first `Count` words of `compute(read, i)`, `Stride` words apart.
template <std::size_t Count, std::size_t Stride, class Read, class Compute>
[[gnu::noinline, gnu::flatten]] void
write_words(const Read& shared_read, const Compute& shared_compute, float* __restrict a,
            float* __restrict b, float* __restrict c, float* __restrict d, std::size_t count) {
    const Read read = shared_read;
    const Compute compute = shared_compute;
    for (std::size_t i = 0; i < count; ++i) {
        const Words words = compute(read, i);
        a[Stride * i] = words.at[0];
        (Stride == 1 ? b[i] : a[Stride * i + 1]) = words.at[1];
        if constexpr (Count > 2) {
            (Stride == 1 ? c[i] : a[Stride * i + 2]) = words.at[2];
        }
        if constexpr (Count > 3) {
            (Stride == 1 ? d[i] : a[Stride * i + 3]) = words.at[3];
        }
    }
}

/// The same, to the job's outputs from element `first` on.
template <std::size_t Count, std::size_t Stride, class Read, class Compute>
void write_from(const LayoutJob& job, std::size_t first, std::size_t count, const Read& read,
                const Compute& compute) {
    const std::size_t at = Stride * first;
    write_words<Count, Stride>(read, compute, job.out[0] + at, job.out[1] + at, job.out[2] + at,
                               job.out[3] + at, count);
}

/// Writes x, y, perhaps depth, and a byte of flags.
template <std::size_t Count, std::size_t Stride, std::size_t FlagStride, class Read, class Matrix>
[[gnu::noinline, gnu::flatten]] void
write_with_flags(const LayoutJob& job, const Matrix& shared_matrix, float* __restrict out,
                 std::uint8_t* __restrict flags, std::size_t count) {
    const Read read = {job.in};
    const Matrix to_clip = shared_matrix;
    const float half_width = job.width / 2;
    const float half_height = job.height / 2;
    for (std::size_t i = 0; i < count; ++i) {
        const Words clip = to_clip(read, i);
        const float inv_w = 1 / clip.at[3];
        out[Stride * i] = half_width + clip.at[0] * inv_w * half_width;
        out[Stride * i + 1] = half_height - clip.at[1] * inv_w * half_height;
        if constexpr (Count > 2) {
            out[Stride * i + 2] = clip.at[2] * inv_w;
        }
        flags[FlagStride * i] =
            static_cast<std::uint8_t>(classify(clip.at[0], clip.at[1], clip.at[2], clip.at[3]));
    }
}

/// Registers `Loop::run<Read, Out>` for every input form, and each of `Outs`.
template <class Loop, OutputForm... Outs>
void add_pairings(const Registry& registry, LoopKind kind) {
    const auto add_input = [&]<std::size_t In>() {
        (registry.add("plain loop",
                      LayoutPeer{kind, In, Outs, Loop::template run<ReaderOf<In>, Outs>}),
         ...);
    };
    [&]<std::size_t... Ins>(std::index_sequence<Ins...>) {
        (add_input.template operator()<Ins>(), ...);
    }
    (std::make_index_sequence<std::size(input_forms)>());
}

/// For the output forms that any call with coordinates has, and `More`.
template <class Loop, OutputForm... More>
void add_usual_pairings(const Registry& registry, LoopKind kind) {
    add_pairings<Loop, OutputForm::planar, OutputForm::packed, OutputForm::in_struct,
                 OutputForm::xy, More...>(registry, kind);
}

} // namespace bench
