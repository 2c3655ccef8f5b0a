// From a Skin in any layout to the rows and the palette that its kernels take.
#pragma once

#include "base/range.hpp"
#include "kernels/skin/table.hpp"

#include <frusta/skin.hpp>

namespace frusta::detail {

/// Reads every joint. The options are resolved ones.
Error check_skin(const Options& options, const Skin& skin) noexcept;

/// Borrows a skin that has passed `check_skin`. Each thread makes its own.
class SkinStage {
public:
    /// `vertices` is how many will be fetched in all.
    SkinStage(const SkinKernels& kernels, const Skin& skin, std::size_t vertices) noexcept;

    /// The most vertices that one `fetch` takes: a multiple of 16.
    std::size_t block_size() const { return block_size_; }
    /// Nothing is copied for a block, so `fetch` takes any number.
    bool is_direct() const;
    /// What `fetch` returns suits `skin_packed`.
    bool is_packed() const;

    SkinRows fetch(Range block);

private:
    /// Where the kernels find a joint's matrix.
    enum class Palette {
        borrowed, ///< In the caller's own array.
        copied,   ///< In a copy of all of it.
        gathered, ///< In a copy of what the block uses, with one matrix for each influence.
    };

    /// As many as the stack has room for.
    static constexpr std::size_t most_copied = 192;
    static constexpr std::size_t most_influences = BlendedBlock::size * Influences::max_per_vertex;

    void copy_matrix(std::size_t joint, std::size_t place);
    void gather_matrices(InfluenceRows& rows, std::size_t count, std::size_t place);
    void widen_weights(InfluenceRows& rows, Format format, std::size_t count, std::size_t place);

    const SkinKernels& kernels_;
    const InfluenceBuffer& influences_;
    Matrices joints_;
    std::size_t joint_count_;
    Palette palette_;
    std::size_t block_size_ = BlendedBlock::size;
    alignas(cache_line) float matrices_[most_copied][16];
    alignas(cache_line) float weights_[most_influences];
    std::uint8_t places_[most_copied];
};

} // namespace frusta::detail
