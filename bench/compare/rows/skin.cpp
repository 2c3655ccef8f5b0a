// The row for skinning.
#include "compare/family.hpp"
#include "peers/skin/job.hpp"
#include "support/rig.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

void check_skinned(const SkinJob& job) {
    for (std::size_t i = 0; i < 3 * job.count; ++i) {
        const std::size_t vertex = i / 3;
        const float* p = job.in + 3 * vertex;
        double expected = 0;
        for (std::size_t k = 4 * vertex; k < 4 * vertex + 4; ++k) {
            const float* m = job.matrices + std::size_t{16} * job.joints[k] + i % 3;
            expected += job.weights[k] *
                        (double{m[0]} * p[0] + double{m[4]} * p[1] + double{m[8]} * p[2] + m[12]);
        }
        if (!(std::abs(job.out[i] - expected) <= 2e-4)) {
            throw std::runtime_error("wrong coordinates at vertex " + std::to_string(vertex));
        }
    }
}

void skin_row(Trial& trial) {
    const std::size_t count = trial.size(16 * kibi);
    const Rig rig(count);
    const Buffer<float> in = interleave(make_small_mesh(count), 3);
    const Buffer<float> out(3 * count, Use::output);
    const SkinJob job = {rig.matrices.data(), rig.joints.data(), rig.weights.data(),
                         in.data(),           out.data(),        count};

    const Outputs outputs = {count, [&] { std::ranges::fill(out, NAN); },
                             [&](std::size_t) { check_skinned(job); }};
    const frusta::Skin skin = rig.skin();
    const auto from = frusta::Positions::packed(job.in, count);
    const auto to = frusta::Points::packed(job.out, count);
    std::vector all = {contender("frusta", Role::subject, outputs, [&] {
        skin_positions(skin, from, to, trial.options()).value();
        return count;
    })};
    trial.add_peers(all, outputs, job);
    trial.run(16 * kibi, all);
}

const RowFamily skin_rows(60,
                          {{"skin", "packed positions, 4 of 64 joints each", skin_row, 1.6, 3}});

} // namespace
} // namespace bench
