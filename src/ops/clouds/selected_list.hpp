// The list that one task of a selection fills.
#pragma once

#include "base/function_ref.hpp"
#include "exec/delivery.hpp"
#include "ops/clouds/baked_culling.hpp"
#include "ops/clouds/cloud_camera.hpp"

#include <span>

namespace frusta::detail {

/// What is left of `room` after `kept` indices. With nothing left, a kernel only counts.
inline SelectedList room_after(std::span<std::uint32_t> room, std::size_t kept) {
    return kept < room.size() ? SelectedList{&room[kept], room.size() - kept}
                              : SelectedList{nullptr, 0};
}

/// A Lister for a baked cloud. It takes the blocks that `classify` finds inside without reading
/// their points, and gives those that are crossing to `test`.
inline std::size_t list_baked(const StoredCloud& cloud, Range range, std::span<std::uint32_t> room,
                              FunctionRef<void(Range blocks, Containment* out)> classify,
                              Lister test) {
    std::size_t kept = 0;
    for_each_baked_run(*cloud.baked, range, classify, [&](Containment containment, Range points) {
        const SelectedList out = room_after(room, kept);
        if (containment == Containment::crossing) {
            kept += test(points, room.last(out.room));
            return;
        }
        if (out.numbers != nullptr) {
            std::copy_n(cloud.numbering_from(points.first).list, std::min(points.count, out.room),
                        out.numbers);
        }
        kept += points.count;
    });
    return kept;
}

} // namespace frusta::detail
