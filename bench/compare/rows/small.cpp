// The rows for one small mesh. Its views are made in each call, as a renderer would make them.
#include "compare/arena.hpp"
#include "peers/small/job.hpp"

#include <frusta/transform.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

std::array<double, 4> small_answer(SmallWork work, const frusta::Mat4& matrix, const float* from) {
    frusta::Mat4 m = work == SmallWork::project ? viewport_matrix() * matrix : matrix;
    if (work == SmallWork::normals) {
        m = frusta::transpose(frusta::inverse(matrix).value());
    }
    const std::array<double, 4> p = multiply(m, {from[0], from[1], from[2]});
    const double divisor = work == SmallWork::normals ? std::hypot(p[0], p[1], p[2])
                                                      : (work == SmallWork::project ? p[3] : 1);
    return {p[0] / divisor, p[1] / divisor, p[2] / divisor, p[3]};
}

template <class Job>
void check_small(const frusta::Mat4& matrix, const Job& job) {
    for (std::size_t i = 0; i < job.count; ++i) {
        const auto expected = small_answer(Job::work, matrix, job.in + Job::in_stride * i);
        for (std::size_t k = 0; k < Job::components; ++k) {
            const double error = std::abs(job.out[k][Job::out_stride * i] - expected[k]);
            if (!(error <= 1e-3 * (1 + std::abs(expected[k])))) {
                throw std::runtime_error("wrong coordinates at element " + std::to_string(i));
            }
        }
    }
}

template <class Job>
std::size_t run_small(const Job& job, const frusta::Projector& projector) {
    const auto in = frusta::Positions::interleaved(job.in, job.count, 4 * Job::in_stride);
    const auto out = [&](std::size_t k) {
        return k < Job::components ? frusta::Strided(job.out[k], job.count, 4 * Job::out_stride)
                                   : frusta::Strided<float>();
    };
    if constexpr (Job::work == SmallWork::project) {
        projector.project(in, {out(0), out(1), out(2)}).value();
    } else if constexpr (Job::work == SmallWork::to_clip) {
        transform_to_clip(projector.matrix(), in, {out(0), out(1), out(2), out(3)},
                          projector.options())
            .value();
    } else if constexpr (Job::work == SmallWork::transform) {
        transform(projector.matrix(), in, {out(0), out(1), out(2)}, projector.options()).value();
    } else {
        transform_normals(projector.matrix(), in, {out(0), out(1), out(2)}, frusta::Normalize::yes,
                          projector.options())
            .value();
    }
    return job.count;
}

std::string small_label(SmallWork work, std::size_t in_stride, std::size_t out_stride) {
    constexpr const char* calls[] = {"project", "transform", "transform_to_clip",
                                     "transform_normals"};
    return std::string("`") + calls[static_cast<std::size_t>(work)] + "`, " +
           std::to_string(4 * in_stride) + " bytes to " +
           (out_stride == 1 ? "arrays" : std::to_string(4 * out_stride));
}

template <class Job>
void small_case(Trial& trial) {
    constexpr bool has_camera = Job::work == SmallWork::project || Job::work == SmallWork::to_clip;
    constexpr std::size_t count =
        Job::work == SmallWork::project || Job::work == SmallWork::normals ? 24 : 100;
    const frusta::Mat4 matrix =
        has_camera ? camera_matrix() : frusta::Mat4::from_column_major(make_models(1).data());
    const Buffer<float> in = interleave(make_cloud(count), Job::in_stride);
    const Buffer<float> out(8 * count, Use::output);
    Job job = {peer_camera(), in.data(), {}, count};
    to_floats(matrix, job.camera.matrix);
    for (std::size_t k = 0; k < 4; ++k) {
        job.out[k] = out.data() + k * (Job::out_stride == 1 ? count : 1);
    }

    const Outputs outputs = {count, [&] { std::ranges::fill(out, NAN); },
                             [&](std::size_t) { check_small(matrix, job); }};
    const frusta::Projector projector = make_projector(trial.options(), matrix);
    std::vector all = {
        contender("frusta", Role::subject, outputs, [&] { return run_small(job, projector); })};
    trial.add_peers(all, outputs, job);
    trial.run(count, all, small_label(Job::work, Job::in_stride, Job::out_stride));
}

void small_any(Trial& trial) {
    for_small_projections([&]<class Job>() { small_case<Job>(trial); });
}

void small_transform(Trial& trial) {
    for_small_transforms([&]<class Job>() { small_case<Job>(trial); });
}

const RowFamily small_mesh_rows(25, {{"small-any", "24 interleaved vertices, to any layout",
                                      small_any, 0.9, 2, Role::usual},
                                     {"small-transform", "100 such positions, or 24 normals",
                                      small_transform, 0.85, 1.5, Role::usual}});

} // namespace
} // namespace bench
