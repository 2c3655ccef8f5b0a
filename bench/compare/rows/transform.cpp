// The rows that multiply interleaved vertices by a matrix, with no divide.
#include "compare/family.hpp"
#include "peers/transform/job.hpp"
#include "support/scene.hpp"

#include <frusta/transform.hpp>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

/// Also requires that the rest of each output element is still NaN.
template <class Job>
void check_transformed(const frusta::Mat4& m, const Job& job) {
    for (std::size_t i = 0; i < job.count; ++i) {
        const float* from = job.in + Job::in_floats * i;
        const float* to = job.out + Job::out_floats * i;
        bool right = std::all_of(to + Job::rows, to + Job::out_floats,
                                 [](float value) { return std::isnan(value); });
        for (std::size_t row = 0; row < Job::rows; ++row) {
            const double expected = m(row, 0) * from[0] + m(row, 1) * from[1] +
                                    m(row, 2) * from[2] + (Job::translates ? m(row, 3) : 0);
            right = right && std::abs(to[row] - expected) <= 2e-4;
        }
        if (!right) {
            throw std::runtime_error("wrong coordinates at element " + std::to_string(i));
        }
    }
}

template <class Job>
void transform_row(Trial& trial) {
    const std::size_t count = trial.size(16 * kibi);
    const frusta::Mat4 matrix =
        Job::rows == 4 ? camera_matrix() : frusta::Mat4::from_column_major(make_models(1).data());
    const Buffer<float> in = interleave(make_cloud(count), Job::in_floats);
    const Buffer<float> out(Job::out_floats * count, Use::output);
    Job job = {{}, in.data(), out.data(), count};
    to_floats(matrix, job.matrix);

    const Outputs outputs = {count, [&] { std::ranges::fill(out, NAN); },
                             [&](std::size_t) { check_transformed(matrix, job); }};
    const auto from = frusta::Positions::interleaved(job.in, count, Job::in_floats * sizeof(float));
    const auto to = frusta::Points::interleaved(job.out, count, Job::out_floats * sizeof(float));
    const frusta::Options& options = trial.options();
    std::vector all = {contender("frusta", Role::subject, outputs, [&] {
        if constexpr (Job::rows == 4) {
            transform_to_clip(matrix, from, frusta::ClipPoints::packed(job.out, count), options)
                .value();
        } else if constexpr (Job::translates) {
            transform(matrix, from, to, options).value();
        } else {
            transform_directions(matrix, from, to, frusta::Normalize::no, options).value();
        }
        return count;
    })};
    trial.add_peers(all, outputs, job);
    trial.run(16 * kibi, all);
}

const RowFamily transform_rows(
    20, {{"transform", "affine, packed in and out", transform_row<AffineJob>, 0.85, 1.3},
         {"to-clip", "packed `vec3` to packed `vec4`", transform_row<ToClipJob>, 0.9, 1.3},
         {"in-struct", "directions, 32-byte vertices in and out", transform_row<DirectionsJob>, 1,
          1.3}});

} // namespace
} // namespace bench
