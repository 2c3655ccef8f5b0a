// Primitive assembly: from indices of any width and topology to the vertices of each primitive.
//
// A primitive's number follows from where it lies among the indices, whether or not a run restarts
// before it. Any range of primitives can therefore be assembled on its own, on any thread.
#pragma once

#include "base/range.hpp"
#include "kernels/common/arrays.hpp"

#include <frusta/mesh.hpp>

#include <atomic>

namespace frusta::detail {

/// Everything that can be wrong with how a mesh is joined, but the values of its indices.
/// `corners` is 3 for triangles and 2 for lines.
Error check_topology(const Mesh& mesh, std::size_t corners) noexcept;

/// What is added to each index. As 32 bits it wraps around, and the sums are still right.
template <class Integer = std::uint32_t>
Integer base_vertex_of(const Mesh& mesh) {
    return static_cast<Integer>(mesh.indexed ? mesh.base_vertex : 0);
}

class Assembly {
public:
    /// The most primitives that `assemble` takes at once.
    static constexpr std::size_t most = 256;

    /// Where primitives go.
    struct Output {
        std::uint32_t bias;     ///< Added to each index, wrapping around.
        std::uint32_t filler;   ///< Every corner of a number that names no primitive.
        std::uint32_t* corners; ///< Of each primitive in turn.
        bool* present;          ///< Whether each number names one. Set only if `restarts()`.
    };

    /// `mesh` has passed `check_topology`.
    Assembly(const Mesh& mesh, std::size_t corners) noexcept;

    std::size_t size() const { return size_; }
    std::size_t corners_each() const { return corners_each_; }
    const IndexArray& indices() const { return indices_; }
    std::size_t length() const { return length_; }
    bool restarts() const { return restarts_; }
    bool is_plain_list() const { return topology_ == Topology::list && !restarts_; }

    /// The first place among the indices that a primitive may start at.
    std::size_t place_of(std::size_t primitive) const {
        return topology_ == Topology::list ? primitive * corners_each_ : primitive;
    }

    /// The place after the last restart within `places`, or 0 if there is none.
    std::size_t after_last_restart(Range places) const noexcept;

    /// `run_start` is the place after the last restart before the first primitive's. Returns the
    /// same for the primitive after the last.
    std::size_t assemble(Range primitives, std::size_t run_start, const Output& out) const noexcept;

private:
    struct Window;

    void widen(Range places, std::uint32_t bias, std::uint32_t* out) const;
    void assemble_run(Range run, const Window& window, const Output& out) const;

    IndexArray indices_;
    std::size_t length_;
    std::size_t corners_each_;
    std::size_t size_;
    Topology topology_;
    bool restarts_;
};

/// Finds the start of any primitive's run. A job asks in roughly ascending order, from any thread,
/// so each search need only go back to the one before it.
class RunStarts {
public:
    explicit RunStarts(const Assembly& assembly) noexcept : assembly_(assembly) {}

    std::size_t of(std::size_t primitive) const noexcept;

private:
    const Assembly& assembly_;
    /// The primitive last asked for, above the count of its run's indices before it.
    mutable std::atomic<std::uint64_t> last_ = 0;
};

} // namespace frusta::detail
