// The crossing test for the vectoriser: many points against each edge, with no division.
#include "job.hpp"

#include <algorithm>

namespace bench {
namespace {

std::size_t select_in_stages(const LassoJob& job) {
    constexpr std::size_t block = 64;
    const float* xs = job.corner_x;
    const float* ys = job.corner_y;
    float slopes[LassoJob::corners];
    for (std::size_t a = 0; a < LassoJob::corners; ++a) {
        slopes[a] = ys[a] == ys[a + 1] ? 0 : (xs[a + 1] - xs[a]) / (ys[a + 1] - ys[a]);
    }
    std::size_t kept = 0;
    for (std::size_t first = 0; first < job.count; first += block) {
        const std::size_t count = std::min(block, job.count - first);
        float x[block] = {};
        float y[block] = {};
        std::uint32_t inside[block] = {};
        std::copy_n(job.x + first, count, x);
        std::copy_n(job.y + first, count, y);
        for (std::size_t a = 0; a < LassoJob::corners; ++a) {
            for (std::size_t i = 0; i < block; ++i) {
                const bool spans = (ys[a] > y[i]) != (ys[a + 1] > y[i]);
                const bool is_left = x[i] < slopes[a] * (y[i] - ys[a]) + xs[a];
                inside[i] ^= (spans & is_left) != 0 ? ~0U : 0U;
            }
        }
        for (std::size_t i = 0; i < count; ++i) {
            job.selected[kept] = job.index[first + i];
            kept += inside[i] & 1;
        }
    }
    return kept;
}

const PeerFamily careful_lasso([](const Registry& registry) {
    registry.add("staged crossing tests", select_in_stages);
});

} // namespace
} // namespace bench
