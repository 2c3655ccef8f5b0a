// From a skin in any layout to the rows and the palette that its kernels take: float weights, and
// joints whose matrices are safe to multiply by a weight of 0.
#pragma once

#include "base/range.hpp"
#include "ops/skin/checked_skin.hpp"
#include "ops/skin/influence_rows.hpp"

namespace frusta::detail {

/// Each thread makes its own.
class SkinStage {
public:
    /// `vertices` is how many will be fetched in all.
    SkinStage(const SkinKernels& kernels, const CheckedSkin& skin, std::size_t vertices) noexcept;

    /// The most vertices that one `fetch` takes: a multiple of 16.
    std::size_t block_size() const { return block_size_; }
    /// Nothing is copied for the next `fetch`, so it takes any number.
    bool is_direct() const { return has_float_weights_ && keeps_joints() && !normalizes_; }
    /// What `fetch` returns suits `skin_packed`.
    bool is_packed() const;

    SkinRows fetch(Range block);
    /// From the next `fetch` on, until one finds that it was needless.
    void normalize_weights() { normalizes_ = true; }

private:
    /// Where the kernels find a joint's matrix.
    enum class Palette {
        borrowed, ///< In the caller's own array.
        copied,   ///< In a copy of all of it.
        gathered, ///< In a copy of what the block uses, with one matrix for each influence.
    };

    /// As many as the stack has room for.
    static constexpr std::size_t most_copied = 192;

    bool keeps_joints() const;
    void replace_joints(std::span<std::uint16_t> joints);
    void copy_matrix(std::size_t joint, std::size_t place);

    const SkinKernels& kernels_;
    const CheckedSkin& skin_;
    bool has_float_weights_;
    Palette palette_;
    bool kernels_see_sums_ = true; ///< Each matrix of the palette ends in 1.
    bool normalizes_ = false;
    std::size_t block_size_ = BlendedBlock::size;
    alignas(cache_line) float matrices_[most_copied][16];
    // A block's influences, one set after the other.
    alignas(cache_line) float weights_[most_influences];
    std::uint16_t joints_[most_influences];
};

} // namespace frusta::detail
