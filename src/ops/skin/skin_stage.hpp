// From a skin in any layout to the rows and the palette that its kernels take: float weights, and
// joints whose matrices are safe to multiply by a weight of 0.
#pragma once

#include "ops/skin/checked_skin.hpp"
#include "ops/skin/influence_rows.hpp"

namespace frusta::detail {

/// Each thread makes its own.
class SkinStage {
public:
    /// `vertices` is how many will be fetched in all.
    SkinStage(const CheckedSkin& skin, std::size_t vertices) noexcept;

    /// The most vertices that the next `fetch` takes. If nothing is copied, that is any number.
    std::size_t block_size() const {
        return has_float_weights_ && keeps_joints() && !moderates_ ? SIZE_MAX : block_size_;
    }

    /// The rows refer to `block` and to this.
    SkinRows fetch(InfluenceBlock& block);
    /// From the next `fetch` on, until one finds that it was needless.
    void moderate_weights() { moderates_ = true; }

private:
    /// Where the kernels find a joint's matrix.
    enum class Palette {
        borrowed, ///< In the caller's own array.
        copied,   ///< In a copy of all of it.
        gathered, ///< In a copy of what the block uses, with one matrix for each influence.
    };

    /// As many as the stack has room for.
    static constexpr std::size_t most_copied = 192;

    bool keeps_joints() const {
        return palette_ != Palette::gathered && !skin_.names_missing_joints &&
               !skin_.has_non_finite_joints;
    }
    void replace_joints(InfluenceBlock& block);

    const CheckedSkin& skin_;
    bool has_float_weights_;
    Palette palette_;
    bool moderates_ = false;
    std::size_t block_size_ = skin_block;
    alignas(cache_line) float matrices_[most_copied][16];
};

} // namespace frusta::detail
