#include "c_api/handle.hpp"

#include <frusta/meshlets.hpp>

using namespace frusta;
using namespace frusta::c_api;

namespace {

Result<Meshlets> read_meshlets(const frusta_meshlets* meshlets) noexcept {
    FRUSTA_CHECK(check_sized(meshlets));
    const auto with_cutoffs = [&](const Spheres& spheres, const Positions& axes) {
        return Meshlets{spheres, axes, strided(meshlets->cone_cutoffs, spheres.size())};
    };
    return attempt(with_cutoffs, from_c(meshlets->spheres), from_c(meshlets->cone_axes));
}

} // namespace

frusta_error frusta_cull_meshlets(const frusta_projector* projector,
                                  const frusta_meshlets* meshlets, uint32_t* kept, size_t room,
                                  size_t* count) {
    return call_into(count, cull_meshlets, object_of(projector), read_meshlets(meshlets),
                     span_of(kept, room));
}

frusta_error frusta_cull_meshlets_in_pieces(const frusta_projector* projector,
                                            const frusta_meshlets* meshlets, uint32_t* kept,
                                            size_t room, frusta_piece_receiver receiver,
                                            size_t* count) {
    return call_into(count, cull_meshlets_in_pieces, object_of(projector), read_meshlets(meshlets),
                     span_of(kept, room), from_c(receiver));
}

frusta_error frusta_count_kept_meshlets(const frusta_projector* projector,
                                        const frusta_meshlets* meshlets, size_t* count) {
    return call_into(count, count_kept_meshlets, object_of(projector), read_meshlets(meshlets));
}
