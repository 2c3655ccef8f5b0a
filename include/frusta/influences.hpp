// Which joints move each vertex, and by how much, read where they lie.
#pragma once

#include <frusta/detail/last_value.hpp>
#include <frusta/detail/views.hpp>
#include <frusta/error.hpp>
#include <frusta/format.hpp>

namespace frusta {

/// The joints or the weights of all vertices. Those of one vertex lie side by side.
struct InfluenceAttribute {
    const void* first = nullptr;
    std::size_t stride_bytes = 0; ///< From one vertex to the next.
    /// `uint8` or `uint16` for joints; `float32`, `unorm8` or `unorm16` for weights.
    Format format = Format::float32;
};

/// With `implied`, a vertex stores one weight fewer than it has joints, and the last joint takes
/// what the others leave of 1. A vertex with one joint then needs no weights, and they may be null.
enum class LastWeight : std::uint8_t { stored = 0, implied = 1 };
template <>
inline constexpr auto detail::last_value<LastWeight> = LastWeight::implied;

namespace detail {

template <class T>
concept JointType = std::is_same_v<T, std::uint8_t> || std::is_same_v<T, std::uint16_t>;
template <class T>
concept WeightType = JointType<T> || std::is_same_v<T, float>;

struct InfluenceSet {
    InfluenceAttribute joints;
    InfluenceAttribute weights;
    std::size_t per_vertex = 0;
    LastWeight last = LastWeight::stored;
};

constexpr std::size_t stored_weights(std::size_t per_vertex, LastWeight last) {
    return per_vertex - (last == LastWeight::implied ? 1 : 0);
}

struct InfluenceBuffer {
    InfluenceSet sets[2] = {};
    std::size_t set_count = 0;
    std::size_t vertices = 0;
    Error fault = Error::none; ///< What went wrong in making the view, for a call to report.
};

} // namespace detail

/// From 1 to 8 pairs of a joint and a weight for each vertex. Joints are `uint8_t` or `uint16_t`.
/// Weights are floats, or `uint8_t` or `uint16_t` whose largest value stands for 1.
///
/// The memory must outlive the view. Making a view never fails: the call that it is passed to
/// reports what is wrong with it.
class Influences {
public:
    /// Over both sets. More is `Error::invalid_influence_count`.
    static constexpr std::size_t max_per_vertex = 8;

    /// No vertices.
    constexpr Influences() noexcept = default;

    /// Two arrays with no gaps.
    static Influences packed(const std::uint16_t* joints, const float* weights,
                             std::size_t vertices, std::size_t per_vertex = 4,
                             LastWeight last = LastWeight::stored) noexcept {
        return packed<std::uint16_t, float>(joints, weights, vertices, per_vertex, last);
    }
    template <detail::JointType Joint, detail::WeightType Weight>
    static Influences packed(const Joint* joints, const Weight* weights, std::size_t vertices,
                             std::size_t per_vertex = 4,
                             LastWeight last = LastWeight::stored) noexcept {
        return of(joints_at(joints, per_vertex * sizeof(Joint)),
                  weights_at(weights, detail::stored_weights(per_vertex, last) * sizeof(Weight)),
                  vertices, per_vertex, last);
    }

    /// Both inside a larger vertex. The pointers are to those of the first vertex.
    template <detail::JointType Joint, detail::WeightType Weight>
    static Influences interleaved(const Joint* joints, const Weight* weights, std::size_t vertices,
                                  std::size_t stride_bytes, std::size_t per_vertex = 4,
                                  LastWeight last = LastWeight::stored) noexcept {
        return of(joints_at(joints, stride_bytes), weights_at(weights, stride_bytes), vertices,
                  per_vertex, last);
    }

    /// Each with a stride and a format of its own, as glTF's accessors describe them.
    static Influences of(const InfluenceAttribute& joints, const InfluenceAttribute& weights,
                         std::size_t vertices, std::size_t per_vertex = 4,
                         LastWeight last = LastWeight::stored) noexcept {
        const bool weighted = detail::stored_weights(per_vertex, last) != 0;
        Influences made;
        made.buffer_ = {{{joints, weighted ? weights : InfluenceAttribute{}, per_vertex, last}, {}},
                        1,
                        vertices};
        return made;
    }

    /// These and then `second`, for the same vertices: glTF's JOINTS_1 and WEIGHTS_1. A third set
    /// is `Error::unsupported_format`, and so is a second after an implied weight.
    Influences with(const Influences& second) const noexcept {
        const detail::InfluenceBuffer& more = second.buffer_;
        if (buffer_.fault != Error::none || more.fault != Error::none) {
            return buffer_.fault != Error::none ? *this : second;
        }
        if (more.vertices != buffer_.vertices) {
            return refused(Error::count_mismatch);
        }
        if (buffer_.set_count + more.set_count > 2) {
            return refused(Error::unsupported_format);
        }
        Influences both = *this;
        for (std::size_t set = 0; set < more.set_count; ++set) {
            both.buffer_.sets[both.buffer_.set_count++] = more.sets[set];
        }
        return both;
    }

    /// A range past the end gives a view that calls refuse with `Error::slice_out_of_range`.
    Influences slice(std::size_t first, std::size_t count) const noexcept {
        if (!detail::slice_fits(first, count, buffer_.vertices)) {
            return refused(Error::slice_out_of_range);
        }
        Influences part = *this;
        for (auto& [joints, weights, per_vertex, last] : part.buffer_.sets) {
            joints.first = detail::advance(joints.first, first * joints.stride_bytes);
            weights.first = detail::advance(weights.first, first * weights.stride_bytes);
        }
        part.buffer_.vertices = count;
        return part;
    }

    /// The number of vertices.
    constexpr std::size_t size() const noexcept { return buffer_.vertices; }

    /// Not part of the API.
    constexpr const detail::InfluenceBuffer& internal_buffer() const noexcept { return buffer_; }

private:
    template <class Joint>
    static InfluenceAttribute joints_at(const Joint* first, std::size_t stride) noexcept {
        return {first, stride, sizeof(Joint) == 1 ? Format::uint8 : Format::uint16};
    }

    template <class Weight>
    static InfluenceAttribute weights_at(const Weight* first, std::size_t stride) noexcept {
        constexpr Format integers = sizeof(Weight) == 1 ? Format::unorm8 : Format::unorm16;
        return {first, stride, std::is_same_v<Weight, float> ? Format::float32 : integers};
    }

    Influences refused(Error fault) const noexcept {
        Influences view = *this;
        view.buffer_.fault = buffer_.fault != Error::none ? buffer_.fault : fault;
        return view;
    }

    detail::InfluenceBuffer buffer_;
};

} // namespace frusta
