// The matrices of a ModelMatrices that has passed `check_matrices`, whether or not it is a subset.
#pragma once

#include "base/range.hpp"
#include "exec/input_checks.hpp"
#include "kernels/common/reference_memory.hpp"

namespace frusta::detail {

/// Room for matrices that do not lie evenly apart, which is how kernels take them.
struct GatheredMatrices {
    static constexpr std::size_t most = 64;

    alignas(cache_line) std::byte bytes[most][16 * sizeof(float)];
};

class MatrixList {
public:
    /// Element i is `models[chosen[i]]`, for a list of objects or draws with a subset of its own.
    explicit MatrixList(const ModelMatrices& models, const Subset& chosen = {})
        : all_(array_of(models)), own_(array_of(models.internal_subset())),
          chosen_(array_of(chosen)) {}

    /// Then `from` copies nothing, and takes any count.
    bool is_in_place() const { return own_.first == nullptr && chosen_.first == nullptr; }

    /// The whole buffer, and where element i is in it.
    const Matrices& buffer() const { return all_; }
    std::size_t place_of(std::size_t i) const {
        return reference::index_at(own_, reference::index_at(chosen_, i));
    }

    Mat4 operator[](std::size_t i) const { return reference::model_at(all_, place_of(i)); }

    /// At most `GatheredMatrices::most`, unless `is_in_place()`.
    Matrices from(Range range, GatheredMatrices& room) const {
        if (!is_in_place()) {
            return gather(range, room);
        }
        return {advance(all_.first, range.first * all_.stride), all_.stride, all_.rows,
                all_.row_major};
    }

private:
    Matrices gather(Range range, GatheredMatrices& room) const noexcept;

    Matrices all_;
    IndexArray own_;
    IndexArray chosen_;
};

/// One of `models`, with the checks of `check_matrices` that bear on it.
Error read_model(const ModelMatrices& models, std::size_t index, Mat4& out) noexcept;

} // namespace frusta::detail
