// The crossing test as it is usually written.
#include "job.hpp"

namespace bench {
namespace {

std::size_t select_by_crossings(const LassoJob& job) {
    const float* xs = job.corner_x;
    const float* ys = job.corner_y;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < job.count; ++i) {
        const float x = job.x[i];
        const float y = job.y[i];
        bool inside = false;
        for (std::size_t a = 0, b = 1; a < LassoJob::corners; ++a, ++b) {
            if ((ys[a] > y) != (ys[b] > y) &&
                x < (xs[b] - xs[a]) * (y - ys[a]) / (ys[b] - ys[a]) + xs[a]) {
                inside = !inside;
            }
        }
        if (inside) {
            job.selected[kept++] = job.index[i];
        }
    }
    return kept;
}

const PeerFamily usual_lasso([](const Registry& registry) {
    registry.add("a crossing test of each", select_by_crossings);
});

} // namespace
} // namespace bench
