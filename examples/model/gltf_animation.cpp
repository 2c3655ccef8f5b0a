#include "gltf_animation.hpp"

#include "gltf_accessor.hpp"

#include <assimp/types.h>

#include <algorithm>
#include <span>

namespace model {
namespace {

using Value = std::vector<double>;
using Quaternion = aiQuaterniont<double>;

/// What a channel can change in a node.
struct Property {
    const char* path;
    Value tinygltf::Node::*member;
    int type;
};

constexpr Property properties[] = {
    {"translation", &tinygltf::Node::translation, TINYGLTF_TYPE_VEC3},
    {"rotation", &tinygltf::Node::rotation, TINYGLTF_TYPE_VEC4},
    {"scale", &tinygltf::Node::scale, TINYGLTF_TYPE_VEC3},
    {"weights", &tinygltf::Node::weights, TINYGLTF_TYPE_SCALAR}};

Quaternion unit_quaternion(std::span<const double> xyzw) {
    return Quaternion(xyzw[3], xyzw[0], xyzw[1], xyzw[2]).Normalize();
}

Value xyzw_of(const Quaternion& q) {
    return {q.x, q.y, q.z, q.w};
}

/// The keys of one channel, and its values between them.
class Track {
public:
    Track(const tinygltf::Model& gltf, const tinygltf::AnimationSampler& sampler, int type)
        : times_(read_accessor(gltf, sampler.input, TINYGLTF_TYPE_SCALAR)),
          values_(read_accessor(gltf, sampler.output, type)),
          is_step_(sampler.interpolation == "STEP"),
          is_spline_(sampler.interpolation == "CUBICSPLINE"),
          is_rotation_(type == TINYGLTF_TYPE_VEC4) {
        if (!is_step_ && !is_spline_ && sampler.interpolation != "LINEAR") {
            throw std::runtime_error("glTF has no interpolation " + sampler.interpolation);
        }
        const auto out_of_order = [](double a, double b) { return !(a <= b); };
        if (std::adjacent_find(times_.begin(), times_.end(), out_of_order) != times_.end()) {
            throw std::runtime_error("an animation's times are out of order");
        }
        // A key of morph weights has a number for each target.
        const std::size_t rows = times_.size() * (is_spline_ ? 3 : 1);
        width_ = type == TINYGLTF_TYPE_SCALAR ? values_.size() / std::max<std::size_t>(rows, 1)
                                              : (is_rotation_ ? 4 : 3);
        if (rows == 0 || values_.size() != rows * width_) {
            throw std::runtime_error("an animation has not one value for each of its times");
        }
    }

    Value at(double time) const {
        const auto later = std::upper_bound(times_.begin(), times_.end(), time);
        const auto next = static_cast<std::size_t>(later - times_.begin());
        Value value;
        if (is_step_ || next == 0 || next == times_.size()) {
            const auto held = row(next == 0 ? 0 : next - 1);
            value.assign(held.begin(), held.end());
        } else {
            value = between(next - 1, time);
        }
        return is_rotation_ ? xyzw_of(unit_quaternion(value)) : value;
    }

private:
    /// A spline stores three rows for each key.
    enum class Part { slope_before, value, slope_after };

    std::span<const double> row(std::size_t key, Part part = Part::value) const {
        const std::size_t number = is_spline_ ? 3 * key + static_cast<std::size_t>(part) : key;
        return std::span(values_).subspan(number * width_, width_);
    }

    Value between(std::size_t key, double time) const {
        const double duration = times_[key + 1] - times_[key];
        const double t = (time - times_[key]) / duration;
        const auto from = row(key);
        const auto to = row(key + 1);
        if (is_rotation_ && !is_spline_) {
            Quaternion turned;
            Quaternion::Interpolate(turned, unit_quaternion(from), unit_quaternion(to), t);
            return xyzw_of(turned);
        }
        Value value(width_);
        for (std::size_t i = 0; i < width_; ++i) {
            const double change = to[i] - from[i];
            value[i] = from[i] + t * change;
            if (is_spline_) {
                // Hermite's cubic: the line, bent by how far the slopes at its ends differ from it.
                const double leaving = row(key, Part::slope_after)[i] * duration - change;
                const double arriving = row(key + 1, Part::slope_before)[i] * duration - change;
                value[i] += t * (1 - t) * ((1 - t) * leaving - t * arriving);
            }
        }
        return value;
    }

    std::vector<double> times_;
    std::vector<double> values_;
    bool is_step_;
    bool is_spline_;
    bool is_rotation_;
    std::size_t width_ = 0;
};

} // namespace

void animate_nodes(tinygltf::Model& gltf, const Moment& moment) {
    const auto& animation = numbered(gltf.animations, moment.animation, "animation");
    for (const tinygltf::AnimationChannel& channel : animation.channels) {
        const auto* const property =
            std::find_if(std::begin(properties), std::end(properties),
                         [&](const Property& known) { return channel.target_path == known.path; });
        if (property == std::end(properties) || channel.target_node < 0) {
            continue; // An extension's channel, such as one that changes a colour.
        }
        const bool moves = property->member != &tinygltf::Node::weights;
        if (!numbered(gltf.nodes, channel.target_node, "node").matrix.empty() && moves) {
            throw std::runtime_error("an animated node has a matrix");
        }
        const Track track(gltf, numbered(animation.samplers, channel.sampler, "sampler"),
                          property->type);
        gltf.nodes[static_cast<std::size_t>(channel.target_node)].*property->member =
            track.at(moment.seconds);
    }
}

} // namespace model
