// Jobs whose output has a size of its own, such as a list of what is visible.
#pragma once

#include "base/range.hpp"

#include <frusta/parallel.hpp>
#include <frusta/pieces.hpp>
#include <frusta/result.hpp>

#include <cstdint>
#include <span>

namespace frusta::detail {

class Turn;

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

    /// Writes one chunk, whose place is known only once its turn has come. `spare` is a part of
    /// the output that no other chunk uses until then. By default the chunk is counted, which also
    /// brings it into the cache for writing.
    virtual void write_in_turn(Range inputs, Range spare, const Turn& turn) const;

private:
    Result<std::size_t> count_and_write(std::size_t room) const;
    std::size_t write_with_room_for_all(Range inputs, Range place) const;

    ParallelFor parallel_;
    Size size_;
};

/// A job that lists the numbers of the inputs that it keeps. Counting those costs as much as
/// listing them, so threads list theirs at once, and move them into place afterwards.
class Listing : public Compaction {
public:
    Listing(const ParallelFor& parallel, const Size& size, std::span<std::uint32_t> out)
        : Compaction(parallel, size), out_(out) {}

protected:
    ~Listing() = default;

    /// Writes the numbers to `room`, in which they are known to fit, and returns how many. With
    /// no room, it only counts them.
    virtual std::size_t list(Range inputs, std::span<std::uint32_t> room) const = 0;

private:
    std::size_t count(Range inputs) const final { return list(inputs, {}); }
    std::size_t write(Range inputs, Range place) const final {
        return list(inputs, out_.subspan(place.first, place.count));
    }
    void write_in_turn(Range inputs, Range spare, const Turn& turn) const final;

    std::span<std::uint32_t> out_;
};

} // namespace frusta::detail
