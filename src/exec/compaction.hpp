// Jobs whose output has a size of its own, such as a list of what is visible.
#pragma once

#include "base/range.hpp"

#include <frusta/parallel.hpp>
#include <frusta/pieces.hpp>
#include <frusta/result.hpp>

namespace frusta::detail {

/// A call derives from this, and says how to count and how to write the results of a range of its
/// inputs. It then gets threads, the check for room and delivery in pieces, always in input order.
class Compaction {
public:
    struct Size {
        std::size_t inputs;
        std::size_t work_each = 1; ///< The work of one input, in projected vertices.
        std::size_t most_each = 1; ///< The most results that one input can yield.
    };

    Compaction(const ParallelFor& parallel, const Size& size) : parallel_(parallel), size_(size) {}

    /// How many results there are.
    std::size_t count_all() const noexcept;

    /// Writes them to an output of `room` elements, or is `Error::output_too_small`.
    Result<std::size_t> write_all(std::size_t room) const noexcept;

    /// Fills that output again and again. It needs room for the results of one input.
    Result<std::size_t> write_in_pieces(std::size_t room,
                                        const PieceReceiver& receiver) const noexcept;

protected:
    ~Compaction() = default;

    // Both are called from several threads at once.

    virtual std::size_t count(Range inputs) const = 0;

    /// Writes the results from the start of `place` on, and returns how many. They are known to
    /// fit, and the rest of `place` may be written too.
    virtual std::size_t write(Range inputs, Range place) const = 0;

private:
    std::size_t write_with_room_for_all(Range inputs, Range place) const;

    ParallelFor parallel_;
    Size size_;
};

} // namespace frusta::detail
