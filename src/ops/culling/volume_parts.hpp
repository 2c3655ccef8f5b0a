// A wide camera's volume is the union of a few convex parts. Each goes to the kernels as a view.
#pragma once

#include "base/attributes.hpp"
#include "exec/blocks.hpp"
#include "ops/culling/marking.hpp"

#include <frusta/culling_volume.hpp>

namespace frusta::detail {

inline bool has_parts(const CullingVolume& volume) {
    return volume.internal_part_count() > 1;
}

/// For at most one block, sets a mask that is 0 exactly for what misses every part.
template <class Source>
FRUSTA_NOINLINE void mark_parts(const CullingVolume& volume, const Source& in, std::size_t count,
                                std::uint32_t* masks) {
    SideList parts[most_volume_parts];
    for (std::size_t i = 0; i < volume.internal_part_count(); ++i) {
        parts[i] = volume.internal_part(i);
    }
    mark_touching(volume.options(), {parts, volume.internal_part_count()}, in, count, masks);
}

/// Lists the elements whose masks are not 0, as a kernel would. It overwrites the masks.
std::size_t list_marked(std::uint32_t* masks, std::size_t count, const KeptList& out) noexcept;

/// As a kernel that lists what touches a volume, for at most one block.
template <class Source>
FRUSTA_NOINLINE std::size_t keep_in_parts(const CullingVolume& volume, const Source& in,
                                          std::size_t count, const KeptList& out) {
    std::uint32_t masks[block_size];
    mark_parts(volume, in, count, masks);
    return list_marked(masks, count, out);
}

} // namespace frusta::detail
