// Projection and compaction in one pass.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/common/simd_readers.hpp"
#include "kernels/common/simd_vertex.hpp"
#include "kernels/visible/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Finds the lanes whose flags would be 0, less those on a far edge that is open.
template <class Math>
class VisibilityTest {
public:
    FRUSTA_INLINE VisibilityTest(const Projection& projection, SideLimits sides)
        : projection_(projection), x_(sides.x), y_(sides.y),
          surely_valid_(clip_limit / (2 * (sides.x + sides.y + 2))),
          clear_(sides.clear_of_edges != 0 ? sides.clear_of_edges : sides.x + sides.y),
          has_margin_(sides.x != 1 || sides.y != 1), is_open_(sides.clear_of_edges != 0) {}

    /// Whether any lane is between the left and right sides.
    FRUSTA_INLINE bool any_across(const Quad& clip) const { return Isa::bits(across(clip)) != 0; }

    FRUSTA_INLINE unsigned lanes(const Quad& clip) const {
        // As integers, magnitudes keep their order and NaN is the largest.
        Ints aside = xsimd::max(as_ints(xsimd::abs(clip.x)), as_ints(xsimd::abs(clip.y)));
        Mask inside = (Floats(0.0f) <= clip.z) & within_w(clip, aside);
        // Inside, w bounds the other coordinates, so only a huge w can make a vertex invalid.
        Mask doubtful = (surely_valid_ < clip.w) | (inside & (clear_ * clip.w < as_floats(aside)));
        if (Isa::bits(doubtful) != 0) [[unlikely]] {
            inside = inside & Projecting<Math>::is_valid(clip);
            if (is_open_) {
                Floats inv_w =
                    Isa::divide(Floats(1.0f), xsimd::select(inside, clip.w, Floats(1.0f)));
                inside = inside & before_edge(0, clip.x * inv_w) & before_edge(1, clip.y * inv_w);
            }
        }
        return Isa::bits(inside);
    }

private:
    FRUSTA_INLINE Mask before_edge(std::size_t axis, Floats normalized) const {
        Floats scale(projection_.scale[axis]);
        Floats offset(projection_.offset[axis]);
        return Math::mul_add(normalized, scale, offset) < offset + xsimd::abs(scale);
    }

    FRUSTA_INLINE Mask across(const Quad& clip) const { return xsimd::abs(clip.x) <= x_ * clip.w; }

    FRUSTA_INLINE Mask within_w(const Quad& clip, Ints aside) const {
        Ints deepest = xsimd::max(as_ints(clip.z), as_ints(Floats(smallest_w)));
        if (has_margin_) [[unlikely]] {
            return across(clip) & (xsimd::abs(clip.y) <= y_ * clip.w) &
                   (as_floats(deepest) <= clip.w);
        }
        return as_floats(xsimd::max(aside, deepest)) <= clip.w;
    }

    const Projection& projection_;
    Floats x_, y_, surely_valid_, clear_;
    bool has_margin_;
    bool is_open_;
};

template <class Math, class Reader, class In>
FRUSTA_KERNEL std::size_t count_with(const Projection& projection, SideLimits sides, const In& in,
                                     std::size_t count) {
    Reader reader(in);
    Projecting<Math> projecting(projection, projection.shape);
    VisibilityTest<Math> test(projection, sides);
    std::size_t kept = 0;
    for_each_batch(count, [&](auto batch) {
        reader.prefetch_after(batch.first);
        kept += Isa::count_bits(batch.live(test.lanes(reader.clip(batch, projecting))));
    });
    return kept;
}

template <class Math, class Reader, class In>
FRUSTA_KERNEL std::size_t keep_with(const Projection& projection, SideLimits sides, const In& in,
                                    const Numbering& numbering, std::size_t count,
                                    const VisibleArrays& arrays) {
    Reader reader(in);
    VisibleArrays out = arrays;
    const auto* const list = reinterpret_cast<const float*>(numbering.list);
    const std::uint32_t first_number = numbering.first;
    Projecting<Math> projecting(projection, projection.shape);
    VisibilityTest<Math> test(projection, sides);
    Compactor compactor(out.room);

    const auto keep = [&](auto batch, const Quad& clip, unsigned chosen) {
        Quad screen = projecting.to_screen(clip);
        compactor.add(chosen, [&](auto append) {
            auto put = [&](float* array, Floats values) {
                if (array != nullptr) {
                    append(array, values);
                }
            };
            put(out.x, screen.x);
            put(out.y, screen.y);
            put(out.depth, screen.z);
            put(out.inv_w, screen.w);
            put(reinterpret_cast<float*>(out.index),
                list != nullptr ? batch.load(list) : numbers_of(batch, first_number));
        });
    };

    // A scan leaves the view for long stretches, whose batches need no division or compaction. In
    // a shuffled cloud that branch would be a coin toss, so it is taken only after a long run.
    constexpr std::size_t long_run = 64 / width;
    std::size_t empty_batches = 0;
    const auto start = [&](auto batch) {
        reader.prefetch_after(batch.first);
        if (list != nullptr) {
            prefetch(list + batch.first, vertices_ahead * sizeof(float));
        }
        return reader.clip(batch, projecting);
    };
    const auto finish = [&](auto batch, const Quad& clip) {
        if (empty_batches >= long_run && !test.any_across(clip)) {
            return;
        }
        const unsigned chosen = batch.live(test.lanes(clip));
        empty_batches = (empty_batches + 1) * (chosen == 0 ? 1 : 0);
        if (empty_batches <= long_run) {
            keep(batch, clip, chosen);
        }
    };
    const std::size_t whole = whole_batches_of(count);
    for_each_staggered(whole, start, finish);
    if (Partial rest{whole, count - whole}; rest.count != 0) {
        finish(rest, start(rest));
    }
    return compactor.kept();
}

/// The usual call: in perspective, with no margin, no list and no 1 / w, and with room for all.
template <class Math>
FRUSTA_KERNEL std::size_t keep_plainly(const Projection& projection, float clear_of_edges,
                                       const Arrays& in, std::uint32_t first_number,
                                       std::size_t count, const VisibleArrays& arrays) {
    PlanarReader reader(in);
    const VisibleArrays out = arrays;
    Projecting<Math> projecting(projection, Shape::perspective);
    VisibilityTest<Math> test(projection, {1, 1, clear_of_edges});
    Ints numbers = as_ints(numbers_of(Whole{0}, first_number));
    std::size_t kept = 0;
    for_each_batch(count, [&](auto batch) {
        const Quad clip = reader.clip(batch, projecting);
        const unsigned chosen = batch.live(test.lanes(clip));
        const Quad screen = projecting.to_screen(clip);
        const Isa::Selection selection(chosen);
        const auto put = [&](float* array, Floats values) {
            if (array != nullptr) {
                decltype(batch) place = batch;
                place.first = kept;
                place.store(array, selection.compress(values));
            }
        };
        put(out.x, screen.x);
        put(out.y, screen.y);
        put(out.depth, screen.z);
        put(reinterpret_cast<float*>(out.index), as_floats(numbers));
        numbers += Ints(width);
        kept += Isa::count_bits(chosen);
    });
    return kept;
}

/// WebAssembly's engines leave every test in its loop, and spill registers around each. There a
/// loop with no choices takes two thirds of the time.
template <class Math>
std::size_t keep_arrays(const Projection& projection, SideLimits sides, const Arrays& in,
                        const Numbering& numbering, std::size_t count, const VisibleArrays& out) {
    if constexpr (Isa::backend == Backend::wasm) {
        if (projection.shape == Shape::perspective && sides.x == 1 && sides.y == 1 &&
            in.w == nullptr && numbering.list == nullptr && out.inv_w == nullptr &&
            out.room >= count) {
            return keep_plainly<Math>(projection, sides.clear_of_edges, in, numbering.first, count,
                                      out);
        }
    }
    return keep_with<Math, AnyArraysReader>(projection, sides, in, numbering, count, out);
}

/// Returns `use.template operator()<Reader>()`. Only the strides of clouds have their own loops.
template <class Use>
FRUSTA_INLINE std::size_t with_cloud_reader(const Interleaved& in, Use use) {
    if (in.stride == packed_stride) {
        return use.template operator()<InterleavedReader<packed_stride>>();
    }
    return in.stride == 16 ? use.template operator()<InterleavedReader<16>>()
                           : use.template operator()<InterleavedReader<any_stride>>();
}

template <class Math>
std::size_t count_interleaved(const Projection& projection, SideLimits sides, const Interleaved& in,
                              std::size_t count) {
    return with_cloud_reader(
        in, [&]<class Reader>() { return count_with<Math, Reader>(projection, sides, in, count); });
}

template <class Math>
std::size_t keep_interleaved(const Projection& projection, SideLimits sides, const Interleaved& in,
                             const Numbering& numbering, std::size_t count,
                             const VisibleArrays& out) {
    return with_cloud_reader(in, [&]<class Reader>() {
        return keep_with<Math, Reader>(projection, sides, in, numbering, count, out);
    });
}

template <class Math>
constexpr VisibleKernels table = {
    .count_visible = count_with<Math, AnyArraysReader, Arrays>,
    .keep_visible = keep_arrays<Math>,
    .count_visible_interleaved = count_interleaved<Math>,
    .keep_visible_interleaved = keep_interleaved<Math>,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(VisibleKernels)
