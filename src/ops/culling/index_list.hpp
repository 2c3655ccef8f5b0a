// What the calls share whose result is an ascending list of indices.
#pragma once

#include "base/checks.hpp"
#include "exec/blocks.hpp"
#include "exec/compaction.hpp"
#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// Which of a call's three forms was asked for.
struct IndexDelivery {
    enum class Form { whole, in_pieces, count_only };

    Form form;
    std::span<std::uint32_t> kept;
    const PieceReceiver* receiver;

    static IndexDelivery whole(std::span<std::uint32_t> room) {
        return {Form::whole, room, nullptr};
    }
    static IndexDelivery in_pieces(std::span<std::uint32_t> room, const PieceReceiver& to) {
        return {Form::in_pieces, room, &to};
    }
    static IndexDelivery count_only() { return {Form::count_only, {}, nullptr}; }
};

/// Sums `keep(block, list)`, each of which lists the kept elements of one block after those of the
/// last. With no room, they only count.
template <class Keep>
std::size_t list_by_blocks(Range inputs, bool direct, std::span<std::uint32_t> room, Keep keep) {
    std::size_t kept = 0;
    for_each_block(inputs, direct, [&](Range block) {
        KeptList list = {nullptr, block.count, static_cast<std::uint32_t>(block.first)};
        if (kept < room.size()) {
            list.numbers = &room[kept];
            list.room = room.size() - kept;
        }
        kept += keep(block, list);
    });
    return kept;
}

template <class List>
class IndexListing final : public Listing {
public:
    IndexListing(const ParallelFor& parallel, const Size& size, std::span<std::uint32_t> kept,
                 const List& function)
        : Listing(parallel, size, kept), function_(function) {}

private:
    std::size_t list(Range inputs, std::span<std::uint32_t> room) const override {
        return function_(inputs, room);
    }

    const List& function_;
};

/// `list(inputs, room)` does as `list_by_blocks`, on any thread.
template <class List>
Result<std::size_t> deliver_indices(const ParallelFor& parallel, const Compaction::Size& size,
                                    const IndexDelivery& to, const List& list) {
    FRUSTA_CHECK(check_span(to.kept));
    const IndexListing<List> job(parallel, size, to.kept, list);
    switch (to.form) {
    case IndexDelivery::Form::whole:
        return job.write_all(to.kept.size());
    case IndexDelivery::Form::in_pieces:
        return job.write_in_pieces(to.kept.size(), *to.receiver);
    case IndexDelivery::Form::count_only:
        break;
    }
    return job.count_all();
}

} // namespace frusta::detail
