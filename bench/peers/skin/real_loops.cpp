// A loop for each count of influences, set of attributes and layout, as animation libraries have.
#include "real_job.hpp"

#include <Eigen/Core>

#include <cmath>
#include <cstring>

namespace bench {
namespace {

using Column [[gnu::vector_size(16)]] = float;

template <class T>
T value_at(const std::byte* first, std::size_t i) {
    T value;
    std::memcpy(&value, first + i * sizeof(T), sizeof(T));
    return value;
}

/// A column in each 128-bit register.
struct InColumns {
    Column columns[4];

    template <bool First>
    void add(const float* matrix, float weight) {
        for (std::size_t c = 0; c < 4; ++c) {
            const Column term = reinterpret_cast<const Column*>(matrix)[c] * weight;
            columns[c] = First ? term : columns[c] + term;
        }
    }
    Column column(std::size_t c) const { return columns[c]; }
};

/// The whole matrix in the widest registers that the build has.
struct InEigen {
    Eigen::Matrix4f sum;

    template <bool First>
    void add(const float* matrix, float weight) {
        const Eigen::Map<const Eigen::Matrix4f, Eigen::Aligned64> joint(matrix);
        if constexpr (First) {
            sum = joint * weight;
        } else {
            sum += joint * weight;
        }
    }
    Column column(std::size_t c) const { return reinterpret_cast<const Column*>(sum.data())[c]; }
};

template <class Matrix, std::size_t Influences, bool Implied>
[[gnu::always_inline]] inline Matrix blend_matrices(const float* palette, const std::byte* joints,
                                                    const std::byte* weights) {
    Matrix matrix;
    float sum = -0.0f;
    for (std::size_t k = 0; k < Influences; ++k) {
        const bool last = k == Influences - 1 && (Implied || k == 0);
        const float weight = last ? 1 - sum : value_at<float>(weights, k);
        sum += weight;
        const float* joint = palette + std::size_t{16} * value_at<std::uint16_t>(joints, k);
        k == 0 ? matrix.template add<true>(joint, weight)
               : matrix.template add<false>(joint, weight);
    }
    return matrix;
}

template <class Matrix, std::size_t Influences, bool Implied, std::size_t Attributes, bool Packed>
void skin_part(const RealSkinJob& shared) {
    const RealSkinJob job = shared; // A copy, which no store can alias.
    for (std::size_t i = 0; i < job.count; ++i) {
        const auto in_at = [&](std::size_t size) { return i * (Packed ? size : job.in_stride); };
        const auto matrix = blend_matrices<Matrix, Influences, Implied>(
            job.matrices, job.joints + in_at(2 * Influences),
            job.weights + in_at(4 * (Influences - Implied)));
#pragma GCC unroll 3
        for (std::size_t a = 0; a < Attributes; ++a) {
            const auto term = [&](std::size_t c) {
                return matrix.column(c) * value_at<float>(job.attributes[a].in + in_at(12), c);
            };
            Column posed = (a == 0 ? matrix.column(3) + term(0) : term(0)) + term(1) + term(2);
            if (a != 0) {
                const Column squares = posed * posed;
                posed /= std::sqrt(squares[0] + squares[1] + squares[2]);
            }
            std::byte* out = job.attributes[a].out + i * (Packed ? 12 : job.out_stride);
            const float z = posed[2];
            std::memcpy(out, &posed, 2 * sizeof(float));
            std::memcpy(out + 2 * sizeof(float), &z, sizeof(z));
        }
    }
}

template <class Matrix, std::size_t Influences, bool Implied>
void skin_in_any_layout(const RealSkinJob& job) {
    const auto skin = [&]<std::size_t Attributes>() {
        job.in_stride == 0 ? skin_part<Matrix, Influences, Implied, Attributes, true>(job)
                           : skin_part<Matrix, Influences, Implied, Attributes, false>(job);
    };
    job.attribute_count == 1 ? skin.template operator()<1>() : skin.template operator()<3>();
}

template <class Matrix>
std::size_t skin_by_count(const RealSkinJob& job) {
    const auto skin = [&]<std::size_t Influences>() {
        job.last_weight_implied ? skin_in_any_layout<Matrix, Influences, true>(job)
                                : skin_in_any_layout<Matrix, Influences, false>(job);
    };
    if (job.influences == 1) {
        skin_in_any_layout<Matrix, 1, true>(job);
    } else {
        job.influences == 2 ? skin.template operator()<2>() : skin.template operator()<4>();
    }
    return job.count;
}

const PeerFamily skinning_by_count([](const Registry& registry) {
    registry.add("a loop for each count, by columns", skin_by_count<InColumns>);
    registry.add("a loop for each count, in Eigen", skin_by_count<InEigen>);
});

} // namespace
} // namespace bench
