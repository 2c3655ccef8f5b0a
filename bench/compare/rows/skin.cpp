// The rows for skinning.
#include "compare/family.hpp"
#include "peers/skin/job.hpp"
#include "peers/skin/real_job.hpp"
#include "support/rig.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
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

/// A part of a character, in which runs of about a dozen vertices share joints of one limb.
class RealSkin {
public:
    struct Form {
        std::size_t influences;
        std::size_t attributes;
        bool interleaved;
        bool implied;
    };

    RealSkin(const Form& form, std::size_t count)
        : rig_(count), stored_(form.influences - (form.implied ? 1 : 0)),
          vertex_floats_(3 * form.attributes + stored_ + (form.influences + 1) / 2),
          in_(vertex_floats_ * count, Use::input), out_(3 * form.attributes * count, Use::output) {
        // Where the attribute that starts so many floats into a vertex starts.
        const auto start = [&](const Buffer<float>& buffer, std::size_t floats) {
            return reinterpret_cast<std::byte*>(&buffer[floats * (form.interleaved ? 1 : count)]);
        };
        std::byte* weights = start(in_, 3 * form.attributes);
        std::byte* joints = start(in_, 3 * form.attributes + stored_);
        job_ = {rig_.matrices.data(),
                form.influences,
                form.implied,
                joints,
                weights,
                {},
                form.attributes,
                form.interleaved ? 4 * vertex_floats_ : 0,
                form.interleaved ? 12 * form.attributes : 0,
                count};
        for (std::size_t a = 0; a < form.attributes; ++a) {
            job_.attributes[a] = {start(in_, 3 * a), start(out_, 3 * a)};
        }

        for (std::size_t i = 0, run = 0; i < count; ++i) {
            run = rig_.joints[4 * i] % 12 == 0 ? i : run;
            for (std::size_t k = 0; k < form.influences; ++k) {
                const std::size_t near = (rig_.joints[4 * run + 1] + k) % 4;
                joints_.push_back(static_cast<std::uint16_t>(i / 50 % 16 * 4 + near));
            }
            const auto own = rig_.weights.subspan(4 * i, form.influences);
            const float sum = std::accumulate(own.begin(), own.end(), 0.0f);
            std::ranges::for_each(own, [&](float& weight) { weight /= sum; });
            std::memcpy(weights + i * in_stride(4 * stored_), own.data(), 4 * stored_);
            std::memcpy(joints + i * in_stride(2 * form.influences), &joints_[i * form.influences],
                        2 * form.influences);
            for (std::size_t a = 0; a < form.attributes; ++a) {
                std::memcpy(start(in_, 3 * a) + i * in_stride(12), rest_of(i, a), 12);
            }
        }
    }

    const RealSkinJob& job() const { return job_; }

    frusta::Skin skin() const {
        return {rig_.skin().joints,
                frusta::Influences::of(
                    {job_.joints, in_stride(2 * job_.influences), frusta::Format::uint16},
                    {job_.weights, in_stride(4 * stored_)}, job_.count, job_.influences,
                    job_.last_weight_implied ? frusta::LastWeight::implied
                                             : frusta::LastWeight::stored)};
    }

    frusta::SkinnedAttribute attribute(std::size_t a) const {
        if (a >= job_.attribute_count) {
            return {};
        }
        const auto [in, out] = job_.attributes[a];
        return {
            frusta::Positions::interleaved(reinterpret_cast<const float*>(in), job_.count,
                                           in_stride(12)),
            frusta::Points::interleaved(reinterpret_cast<float*>(out), job_.count, out_stride())};
    }

    Outputs outputs() const {
        return {job_.count, [this] { std::ranges::fill(out_, NAN); },
                [this](std::size_t) {
                    for (std::size_t i = 0; i < job_.count * job_.attribute_count; ++i) {
                        check(i % job_.count, i / job_.count);
                    }
                }};
    }

private:
    std::size_t in_stride(std::size_t packed) const {
        return job_.in_stride != 0 ? job_.in_stride : packed;
    }
    std::size_t out_stride() const { return job_.out_stride != 0 ? job_.out_stride : 12; }
    const float* rest_of(std::size_t vertex, std::size_t a) const {
        return &rest_[3 * ((vertex + a) % job_.count)];
    }

    void check(std::size_t vertex, std::size_t a) const {
        const float* p = rest_of(vertex, a);
        double expected[3] = {};
        for (std::size_t k = 0; k < job_.influences; ++k) {
            for (std::size_t row = 0; row < 3; ++row) {
                const float* m =
                    job_.matrices + std::size_t{16} * joints_[vertex * job_.influences + k] + row;
                expected[row] +=
                    rig_.weights[4 * vertex + k] * (double{m[0]} * p[0] + double{m[4]} * p[1] +
                                                    double{m[8]} * p[2] + (a == 0 ? m[12] : 0));
            }
        }
        const double length = a == 0 ? 1 : std::hypot(expected[0], expected[1], expected[2]);
        float posed[3];
        std::memcpy(posed, job_.attributes[a].out + vertex * out_stride(), sizeof(posed));
        for (std::size_t row = 0; row < 3; ++row) {
            if (!(std::abs(posed[row] - expected[row] / length) <= 2e-4)) {
                throw std::runtime_error("wrong coordinates at vertex " + std::to_string(vertex));
            }
        }
    }

    Rig rig_;
    Buffer<float> rest_ = interleave(make_small_mesh(rig_.weights.size() / 4), 3);
    std::vector<std::uint16_t> joints_;
    std::size_t stored_; ///< Weights for each vertex.
    std::size_t vertex_floats_;
    Buffer<float> in_;
    Buffer<float> out_;
    RealSkinJob job_ = {};
};

/// Arrays as glTF has them, or vertices as engines do, with the last weight implied.
template <bool Interleaved>
void real_skin_row(Trial& trial) {
    constexpr std::size_t size = 4000;
    for (const std::size_t attributes : {1U, 3U}) {
        for (const std::size_t influences : {1U, 2U, 4U}) {
            const RealSkin part({influences, attributes, Interleaved, Interleaved},
                                trial.size(size));
            const Outputs outputs = part.outputs();
            const frusta::Skin skin = part.skin();
            const frusta::SkinnedVertices vertices = {
                part.attribute(0), part.attribute(1), part.attribute(2), {}, true};
            std::vector all = {contender("frusta", Role::subject, outputs, [&] {
                skin_vertices(skin, vertices, trial.options()).value();
                return part.job().count;
            })};
            trial.add_peers(all, outputs, part.job());
            trial.run(size, all,
                      std::to_string(influences) + " each, " +
                          (attributes == 1 ? "positions" : "with normals and tangents"));
        }
    }
}

const RowFamily skin_rows(
    60,
    {{"skin", "packed positions, 4 of 64 joints each", skin_row, 0.95, 1.6},
     {"skin-real", "1, 2 and 4 joints each, which neighbours share", real_skin_row<false>, 1, 2.5},
     {"skin-interleaved", "the same in vertices, with an implied weight", real_skin_row<true>}});

} // namespace
} // namespace bench
