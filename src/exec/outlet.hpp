// An output that is filled from its start, and may be handed to a receiver and filled again.
#pragma once

#include "base/range.hpp"

#include <frusta/pieces.hpp>

namespace frusta::detail {

class Outlet {
public:
    /// Without a receiver, it closes when `place` is full.
    explicit Outlet(Range place, const PieceReceiver* receiver = nullptr)
        : place_(place), rest_(place), receiver_(receiver) {}

    /// What is not filled yet.
    Range rest() const { return rest_; }
    /// Of all that was filled.
    std::size_t total() const { return handed_over_ + (rest_.first - place_.first); }
    /// If not, it takes no more, and the job should stop.
    bool is_open() const { return open_; }

    /// Whether `count` results fit in the rest, if need be after handing over what is filled.
    /// `count` is from 1 to the size of a piece.
    bool make_room(std::size_t count) { return rest_.count >= count || hand_over(); }

    /// Counts up to `most` elements of the rest as filled, and returns them.
    Range take(std::size_t most) { return rest_.take(most); }

    /// Calls `write(first, place)` for the parts of `count` results that go into each piece.
    template <class Write>
    void fill(std::size_t count, Write write) {
        for (std::size_t done = 0; done < count && make_room(1);) {
            const Range place = take(count - done);
            write(done, place);
            done += place.count;
        }
    }

    /// Gives the receiver what is filled, if anything is. Returns `is_open()`.
    bool hand_over() noexcept;

private:
    Range place_;
    Range rest_;
    const PieceReceiver* receiver_;
    std::size_t handed_over_ = 0;
    bool open_ = true;
};

} // namespace frusta::detail
