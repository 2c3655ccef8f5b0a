// The private parts of public classes, for the calls that are not their members.
#pragma once

#include <frusta/baked_store.hpp>
#include <frusta/instances.hpp>

namespace frusta::detail {

struct Access {
    using Layout = Positions::Layout;

    static const auto& planes(const Positions& positions) { return positions.planes_; }
    static std::size_t count(const Positions& positions) { return positions.count_; }
    static std::size_t stride(const Positions& positions) { return positions.stride_; }
    static Layout layout(const Positions& positions) { return positions.layout_; }
    static Error fault(const Positions& positions) { return positions.fault_; }
    static bool is_subset(const Positions& positions) { return positions.is_subset_; }
    static const Indices& indices(const Positions& positions) { return positions.indices_; }
    static const Dequantization& dequantization(const Positions& positions) {
        return positions.dequantization_;
    }

    static const Strided<const std::byte>& bytes(const Indices& indices) { return indices.bytes_; }

    static const kernels::Projection& projection(const Projector& projector) {
        return projector.projection_;
    }
    static const Runner& runner(const Projector& projector) { return projector.runner_; }

    static const Strided<const float>& view(const ModelMatrices& models) {
        return models.matrices_;
    }
    static std::size_t rows(const ModelMatrices& models) { return models.rows_; }
    static bool row_major(const ModelMatrices& models) { return models.row_major_; }

    static const Planes& points(const BakedStore& cloud) { return cloud.points_; }
    static const Planes& bounds(const BakedStore& cloud) { return cloud.bounds_; }
    static std::size_t finite_count(const BakedStore& cloud) { return cloud.finite_; }
};

} // namespace frusta::detail
