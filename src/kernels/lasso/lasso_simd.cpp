// Testing points against a lasso.
#include "kernels/common/simd_compactor.hpp"
#include "kernels/lasso/table.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

FRUSTA_KERNEL std::size_t look_up(const LassoCells& cells, const float* x, const float* y,
                                  std::size_t count, float* inside, std::uint32_t* near_outline) {
    static_assert(LassoCells::side == 1 << 7 && LassoCells::cells_in_word == 1 << 4);
    const float origin[] = {cells.origin[0], cells.origin[1]};
    const float scale[] = {cells.scale[0], cells.scale[1]};
    const auto place = [&](Floats values, std::size_t axis) {
        Floats scaled = (values - Floats(origin[axis])) * Floats(scale[axis]);
        return xsimd::to_int(
            xsimd::min(xsimd::max(scaled, Floats(0.0f)), Floats(float{LassoCells::side - 1})));
    };
    // The cells wait where the list will be, since a lane cannot be read just after it is stored.
    for_each_batch(count, [&](auto batch) {
        store_ints(batch, near_outline, (place(batch.load(y), 1) << 7) + place(batch.load(x), 0));
    });
    Compactor compactor(count);
    for_each_batch(count, [&](auto batch) {
        Ints cell = load_words(batch, near_outline);
        Ints words = as_ints(Isa::gather([&](std::size_t lane) {
            std::uint32_t own = 0;
            std::memcpy(&own, near_outline + batch.element(lane), sizeof(own));
            return reinterpret_cast<const std::byte*>(cells.words + (own >> 4));
        }));
        // A power of two by its exponent, since not every set shifts each lane by its own count.
        Ints bit = xsimd::to_int(as_floats(((cell & Ints(15)) + Ints(127)) << 23));
        batch.store(inside,
                    xsimd::select(as_mask((words & bit) == bit), Floats(1.0f), Floats(0.0f)));
        compactor.add_numbers(batch, batch.live(Isa::bits(as_mask(((words >> 16) & bit) == bit))),
                              {near_outline, count, 0});
    });
    return compactor.kept();
}

using Half = Isa::DoubleHalf;

/// What the edges from `corners` on add to the winding around (x, y), in no particular lanes.
FRUSTA_INLINE Half winding_by(const double* corners, Half x, Half y) {
    const auto from_point = [&](const double* first) {
        Floats some = Floats::load_unaligned(reinterpret_cast<const float*>(first));
        Floats others = Floats::load_unaligned(reinterpret_cast<const float*>(first + Half::size));
        return Four<Half>{Isa::zip_doubles<0>(some, others) - x,
                          Isa::zip_doubles<1>(some, others) - y, x, y};
    };
    Four<Half> from = from_point(corners);
    Four<Half> to = from_point(corners + 2);
    Half zero(0.0);
    Half one(1.0);
    Half first = from.x * to.y;
    Half turn = first - to.x * from.y;
    Half direction =
        xsimd::select(from.y <= zero, one, zero) - xsimd::select(to.y <= zero, one, zero);
    auto unsure =
        (from.y * to.y <= zero) & (xsimd::abs(turn) <= Half(least_sure_turn) * xsimd::abs(first));
    return xsimd::select(unsure, Half(unsure_winding),
                         xsimd::select(zero < direction * turn, direction, zero));
}

FRUSTA_KERNEL double wind(const LassoEdges& edges, std::size_t row, double x, double y) {
    Half winding(0.0);
    for (std::uint64_t bits = edges.groups[row / LassoEdges::rows_in_band]; bits != 0;
         bits &= bits - 1) {
        // The number of the lowest bit, from the exponent of its value.
        const auto lowest = static_cast<double>(static_cast<std::int64_t>(bits & (0 - bits)));
        std::uint64_t word = 0;
        std::memcpy(&word, &lowest, sizeof word); // Other instruction sets would share a bit_cast.
        const auto place = static_cast<std::size_t>(word >> 52 & 0x7FF) - 1023;
        const std::size_t first = place * edges.runs_in_group;
        const std::size_t next = first + edges.runs_in_group;
        const std::size_t end = next <= edges.last_run ? next : edges.last_run + 1;
        FRUSTA_KEEP_ROLLED
        for (std::size_t run = first; run < end; ++run) {
            const double* corners = run == edges.last_run
                                        ? edges.last_corners
                                        : edges.corners + 2 * LassoEdges::in_run * run;
            FRUSTA_UNROLL
            for (std::size_t i = 0; i < LassoEdges::in_run; i += Half::size) {
                winding = winding + winding_by(corners + 2 * i, Half(x), Half(y));
            }
        }
    }
    double lanes[Half::size];
    winding.store_unaligned(lanes);
    FRUSTA_UNROLL
    for (std::size_t half = Half::size / 2; half != 0; half /= 2) {
        for (std::size_t lane = 0; lane < half; ++lane) {
            lanes[lane] += lanes[lane + half];
        }
    }
    return lanes[0];
}

template <class Math>
constexpr LassoKernels table = {.look_up = look_up, .wind = wind};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(LassoKernels)
