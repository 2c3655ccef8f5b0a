// Sharing a list of draws between tasks by its vertices, so that a large draw may span several.
#pragma once

#include "base/function_ref.hpp"
#include "ops/draws/draw_list.hpp"

namespace frusta::detail {

/// One task's part of a list.
struct DrawShare {
    Range vertices;      ///< Of the output.
    std::size_t draw;    ///< The first that starts in `vertices`, or reaches into them.
    std::size_t skipped; ///< Those of its vertices that earlier tasks have.
    bool is_last;        ///< It also has the empty draws at the end of the list.

    /// Whether a draw that starts at this element is this task's.
    bool owns(std::size_t start) const { return start < vertices.end() || is_last; }
};

/// Where a list's draws lie in the output.
class DrawPlaces {
public:
    /// Checks the list and the positions of its draws, and counts their vertices.
    Error measure(const Options& options, const Draws& draws) noexcept;

    std::size_t vertices() const { return vertices_; }

    DrawShare share_of(const DrawList& list, Range vertices) const noexcept;

private:
    /// With these, a task finds its first draw without walking the whole list.
    static constexpr std::size_t most_marks = 128;

    std::size_t vertices_ = 0;
    std::size_t draws_between_ = 1;
    std::size_t mark_count_ = 0;
    std::size_t marks_[most_marks]; ///< Where draw `i * draws_between_` starts.
};

/// All that there is to do if no vertex is wanted.
void write_starts(const DrawList& list, const Strided<std::uint32_t>& starts) noexcept;

/// Each of `views` is skipped, or holds at least `count` elements.
template <class... T>
Error check_room(std::size_t count, const Strided<T>&... views) {
    return first_error(check_input(views)..., unless(!views.wanted() || views.size() >= count,
                                                     Error::output_too_small)...);
}

} // namespace frusta::detail
