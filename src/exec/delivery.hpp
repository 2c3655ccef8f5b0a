// The three forms of a call whose result has a size of its own: whole, counted, and in pieces.
#pragma once

#include "base/checks.hpp"
#include "exec/blocks.hpp"
#include "exec/compaction.hpp"
#include "exec/outlet.hpp"
#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// Which form was asked for. A receiver stands for pieces.
struct Delivery {
    enum Form { whole, count_only, in_pieces };

    Delivery(Form wanted) : form(wanted) {}
    Delivery(const PieceReceiver& to) : form(in_pieces), receiver(&to) {}

    Form form;
    const PieceReceiver* receiver = nullptr;
};

/// Writes the results of `inputs` to `outlet` in one pass, on this thread, until that closes.
using Pour = FunctionRef<void(Range inputs, Outlet& outlet)>;

/// Runs a job on the caller's threads, for an output of `room` elements, and returns how many
/// results it has. Too little room is `Error::output_too_small`; pieces need room for one input's.
Result<std::size_t> deliver(const Compaction& job, std::size_t room, Delivery to,
                            Pour pour) noexcept;

/// The same for a call that has no form in pieces.
inline Result<std::size_t> deliver(const Compaction& job, std::size_t room, Delivery::Form to) {
    return deliver(job, room, to, [](Range, Outlet&) {});
}

/// The same for a job that has no other way to write.
Result<std::size_t> deliver_poured(const Workload& load, decltype(Compaction::count) count,
                                   Pour pour, std::size_t room, Delivery to) noexcept;

/// Writes the numbers of the kept `inputs` to `room`, as far as they fit, and returns how many
/// there are. So with no room it counts them.
using Lister = FunctionRef<std::size_t(Range inputs, std::span<std::uint32_t> room)>;

/// As `deliver`, for a list of numbers.
Result<std::size_t> deliver_indices(const Workload& load, std::span<std::uint32_t> kept,
                                    Delivery to, Lister list) noexcept;

/// What is left of `room` after `kept` numbers, for a kernel whose first input is `first`.
inline KeptList list_after(std::span<std::uint32_t> room, std::size_t kept, std::size_t first) {
    const auto number = static_cast<std::uint32_t>(first);
    return kept < room.size() ? KeptList{&room[kept], room.size() - kept, number}
                              : KeptList{nullptr, SIZE_MAX, number};
}

/// The body of most Listers: the sum of `keep(block, list)`, which lists one block's kept elements.
template <class Keep>
std::size_t list_by_pieces(Range inputs, std::size_t longest, std::span<std::uint32_t> room,
                           Keep keep) {
    std::size_t kept = 0;
    for_each_piece(inputs, longest,
                   [&](Range block) { kept += keep(block, list_after(room, kept, block.first)); });
    return kept;
}

/// The same, in the pieces of `for_each_block`.
template <class Keep>
std::size_t list_by_blocks(Range inputs, bool direct, std::span<std::uint32_t> room, Keep keep) {
    return list_by_pieces(inputs, direct ? inputs.count : block_size, room, keep);
}

} // namespace frusta::detail
