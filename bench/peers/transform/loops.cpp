// Careful loops: one for the vectoriser, and ones that hold a vertex or two in a register.
#include "job.hpp"

#include <cglm/mat4.h>

#include <cstring>

namespace bench {
namespace {

template <class Job>
void transform_each(const float* __restrict matrix, const float* __restrict in,
                    float* __restrict out, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        const float* from = in + Job::in_floats * i;
        for (std::size_t row = 0; row < Job::rows; ++row) {
            const float* m = matrix + row;
            const float first = Job::translates ? m[12] + m[0] * from[0] : m[0] * from[0];
            out[Job::out_floats * i + row] = first + m[4] * from[1] + m[8] * from[2];
        }
    }
}

template <class Job>
std::size_t with_plain_loop(const Job& shared) {
    const Job job = shared; // A copy, which no store can alias.
    transform_each<Job>(job.matrix, job.in, job.out, job.count);
    return job.count;
}

template <class Job>
std::size_t with_cglm(const Job& shared) {
    Job job = shared;
    for (std::size_t i = 0; i < job.count; ++i) {
        const float* from = job.in + Job::in_floats * i;
        vec4 vector = {from[0], from[1], from[2], Job::translates ? 1.0F : 0.0F};
        vec4 result;
        glm_mat4_mulv(reinterpret_cast<vec4*>(job.matrix), vector, result);
        std::memcpy(job.out + Job::out_floats * i, result, Job::rows * sizeof(float));
    }
    return job.count;
}

using Float4 [[gnu::vector_size(16)]] = float;

/// As DirectXMath and GLM's SIMD types do it: each coordinate is broadcast, and scales a column.
template <class Job>
std::size_t with_one_in_a_register(const Job& shared) {
    const Job job = shared;
    Float4 columns[4];
    std::memcpy(columns, job.matrix, sizeof(columns));
    // In a packed array, a whole register may be stored: the next vertex overwrites the excess.
    constexpr std::size_t stored = Job::out_floats <= 4 ? 4 : Job::rows;
    const std::size_t all_but_last = job.count - (job.count != 0 ? 1 : 0);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < all_but_last; ++i) {
        const float* from = job.in + Job::in_floats * i;
        const Float4 first =
            Job::translates ? columns[3] + columns[0] * from[0] : columns[0] * from[0];
        const Float4 result = first + columns[1] * from[1] + columns[2] * from[2];
        float* to = job.out + Job::out_floats * i;
        if constexpr (stored == 4) {
            std::memcpy(to, &result, sizeof(result));
        } else {
            std::memcpy(to, &result, 2 * sizeof(float));
            to[2] = result[2];
        }
    }
    transform_each<Job>(job.matrix, job.in + Job::in_floats * all_but_last,
                        job.out + Job::out_floats * all_but_last, job.count - all_but_last);
    return job.count;
}

#ifdef __AVX2__
using Float8 [[gnu::vector_size(32)]] = float;

/// The same with a vertex in each half of a wide register, as DirectXMath's streams do on AVX2.
template <class Job>
std::size_t with_two_in_a_register(const Job& shared) {
    const Job job = shared;
    Float8 columns[4];
    for (std::size_t i = 0; i < 32; ++i) {
        columns[i / 8][i % 8] = job.matrix[i / 8 * 4 + i % 4];
    }
    constexpr int next = Job::in_floats;
    std::size_t i = 0;
#pragma GCC unroll 2
    for (; i + 3 <= job.count; i += 2) {
        Float8 pair;
        std::memcpy(&pair, job.in + Job::in_floats * i, sizeof(pair));
        const auto spread = [&]<int Axis>() {
            return __builtin_shufflevector(pair, pair, Axis, Axis, Axis, Axis, next + Axis,
                                           next + Axis, next + Axis, next + Axis);
        };
        Float8 result = columns[3] + columns[0] * spread.template operator()<0>() +
                        columns[1] * spread.template operator()<1>() +
                        columns[2] * spread.template operator()<2>();
        if constexpr (Job::out_floats == 3) {
            result = __builtin_shufflevector(result, result, 0, 1, 2, 4, 5, 6, 7, 7);
        }
        std::memcpy(job.out + Job::out_floats * i, &result, sizeof(result));
    }
    transform_each<Job>(job.matrix, job.in + Job::in_floats * i, job.out + Job::out_floats * i,
                        job.count - i);
    return job.count;
}
#endif

template <class Job>
void add_transforms(const Registry& registry) {
    registry.add("plain loop", with_plain_loop<Job>);
    registry.add("cglm", with_cglm<Job>);
    registry.add("one vertex in a register", with_one_in_a_register<Job>);
#ifdef __AVX2__
    if constexpr (Job::in_floats == 3) {
        registry.add("two vertices in a register", with_two_in_a_register<Job>);
    }
#endif
}

const PeerFamily careful_transforms([](const Registry& registry) {
    add_transforms<AffineJob>(registry);
    add_transforms<ToClipJob>(registry);
    add_transforms<DirectionsJob>(registry);
});

} // namespace
} // namespace bench
