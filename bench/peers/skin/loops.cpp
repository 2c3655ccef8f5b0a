// Careful loops: Eigen's, two for the vectoriser, and one with a column in each register.
#include "job.hpp"

#include <Eigen/Core>

#include <cstring>

namespace bench {
namespace {

std::size_t skin_with_eigen(const SkinJob& shared) {
    const SkinJob job = shared; // A copy, which no store can alias.
    for (std::size_t i = 0; i < job.count; ++i) {
        const auto term = [&](std::size_t k) {
            const float* matrix = job.matrices + std::size_t{16} * job.joints[4 * i + k];
            return Eigen::Map<const Eigen::Matrix4f, Eigen::Aligned64>(matrix) *
                   job.weights[4 * i + k];
        };
        const Eigen::Matrix4f m = term(0) + term(1) + term(2) + term(3);
        const float* p = job.in + 3 * i;
        const Eigen::Vector4f posed =
            m.col(3) + m.col(0) * p[0] + m.col(1) * p[1] + m.col(2) * p[2];
        std::memcpy(job.out + 3 * i, posed.data(), 3 * sizeof(float));
    }
    return job.count;
}

/// Blends the matrices of `Block` vertices, and then applies them.
template <std::size_t Block>
void skin_block(const SkinJob& job, std::size_t first) {
    alignas(64) float blended[Block][16];
    for (std::size_t i = 0; i < Block; ++i) {
        const std::uint16_t* j = job.joints + 4 * (first + i);
        const float* w = job.weights + 4 * (first + i);
        const auto matrix = [&](std::size_t k) { return job.matrices + std::size_t{16} * j[k]; };
        for (std::size_t e = 0; e < 16; ++e) {
            blended[i][e] = matrix(0)[e] * w[0] + matrix(1)[e] * w[1] + matrix(2)[e] * w[2] +
                            matrix(3)[e] * w[3];
        }
    }
    for (std::size_t i = 0; i < Block; ++i) {
        const float* m = blended[i];
        const float* p = job.in + 3 * (first + i);
        float posed[4];
        for (std::size_t row = 0; row < 4; ++row) {
            posed[row] = m[12 + row] + m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2];
        }
        std::memcpy(job.out + 3 * (first + i), posed, 3 * sizeof(float));
    }
}

template <std::size_t Block>
std::size_t skin_with_plain_loop(const SkinJob& shared) {
    const SkinJob job = shared;
    std::size_t i = 0;
    for (; i + Block <= job.count; i += Block) {
        skin_block<Block>(job, i);
    }
    for (; i < job.count; ++i) {
        skin_block<1>(job, i);
    }
    return job.count;
}

/// As animation libraries do it with 128-bit SIMD types.
std::size_t skin_with_columns(const SkinJob& shared) {
    using Column [[gnu::vector_size(16)]] = float;
    const SkinJob job = shared;
    const auto* palette = reinterpret_cast<const Column*>(job.matrices);
    for (std::size_t i = 0; i < job.count; ++i) {
        const std::uint16_t* j = job.joints + 4 * i;
        const float* w = job.weights + 4 * i;
        const auto column = [&](std::size_t c) {
            const auto term = [&](std::size_t k) {
                return palette[std::size_t{4} * j[k] + c] * w[k];
            };
            return term(0) + term(1) + term(2) + term(3);
        };
        const float* p = job.in + 3 * i;
        const Column posed = column(3) + column(0) * p[0] + column(1) * p[1] + column(2) * p[2];
        std::memcpy(job.out + 3 * i, &posed, 2 * sizeof(float));
        job.out[3 * i + 2] = posed[2];
    }
    return job.count;
}

const PeerFamily careful_skinning([](const Registry& registry) {
    registry.add("Eigen", skin_with_eigen);
    registry.add("plain loop", skin_with_plain_loop<1>);
    registry.add("staged loop", skin_with_plain_loop<32>);
    registry.add("a column in a register", skin_with_columns);
});

} // namespace
} // namespace bench
