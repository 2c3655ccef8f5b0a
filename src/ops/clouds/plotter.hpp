// The z-buffer itself: keeping the least word in each pixel.
#pragma once

#include "ops/clouds/cloud_view.hpp"

#include <atomic>

namespace frusta::detail {

inline std::uint64_t* pixels_of(const ImageState& image) {
    return image.pixels.column<std::uint64_t>(0).data();
}

#if defined(__cpp_lib_atomic_ref)
inline std::uint64_t load_shared(std::uint64_t& pixel) {
    return std::atomic_ref(pixel).load(std::memory_order_relaxed);
}
inline bool replace_shared(std::uint64_t& pixel, std::uint64_t& expected, std::uint64_t word) {
    return std::atomic_ref(pixel).compare_exchange_weak(expected, word, std::memory_order_relaxed);
}
#else // libc++ before 19
inline std::uint64_t load_shared(std::uint64_t& pixel) {
    return __atomic_load_n(&pixel, __ATOMIC_RELAXED);
}
inline bool replace_shared(std::uint64_t& pixel, std::uint64_t& expected, std::uint64_t word) {
    return __atomic_compare_exchange_n(&pixel, &expected, word, true, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}
#endif

inline void keep_least_shared(std::uint64_t& pixel, std::uint64_t word) {
    std::uint64_t held = load_shared(pixel);
    while (word < held && !replace_shared(pixel, held, word)) {
    }
}

inline void keep_least(std::uint64_t& pixel, std::uint64_t word) {
    const std::uint64_t held = pixel;
    pixel = word < held ? word : held;
}

/// Whether `out` is skipped, or holds the image in rows that start `pitch` apart.
template <class T>
Error check_rows(const ImageState& image, std::size_t pitch, const Strided<T>& out) {
    FRUSTA_CHECK(check_input(out));
    const bool fits =
        !out.wanted() || image.height == 0 ||
        (out.size() >= image.width && (out.size() - image.width) / pitch >= image.height - 1);
    return unless(fits, Error::output_too_small);
}

/// Room for what `PointKernels::locate` makes of a batch.
struct PointFragments {
    alignas(cache_line) std::uint32_t offset[largest_point_batch];
    alignas(cache_line) std::uint32_t key[largest_point_batch];
    alignas(cache_line) std::uint32_t index[largest_point_batch];

    FragmentArrays arrays() { return {offset, key, index}; }
};

/// Who else writes to a task's band of the image.
enum class PixelAccess { exclusive, shared };

/// Draws batches of points, for one task. It notes their pixels in the image's journal for as long
/// as that is whole, which it is only if there is no other task.
class PointPlotter {
public:
    PointPlotter(const Options& options, const ImageMapping& mapping, ImageState& image,
                 PixelAccess access) noexcept
        : kernels_(kernels_for<PointKernels>(options)), mapping_(mapping), image_(image),
          access_(access) {}

    void plot_pixels(const ProjectedPoints& points, std::size_t count) const noexcept;
    void plot_squares(const SquareSizing& sizing, const ProjectedPoints& points,
                      std::size_t count) const noexcept;
    /// A square goes on across the seam, and one of a size in the world widens toward a pole.
    void plot_squares(const SphereMap& sphere, const SquareSizing& sizing,
                      const ProjectedPoints& points, std::size_t count) const noexcept;

private:
    void note_in_journal(const std::uint32_t* offsets, std::size_t count) const;

    const PointKernels& kernels_;
    ImageMapping mapping_;
    ImageState& image_;
    PixelAccess access_;
};

} // namespace frusta::detail
