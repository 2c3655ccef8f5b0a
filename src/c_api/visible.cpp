#include "c_api/handle.hpp"

#include <frusta/visible.hpp>

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_project_visible(const frusta_projector* projector,
                                    const frusta_positions* positions, double margin,
                                    const frusta_visible_points* out, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible), object_of(projector),
                     from_c(positions), from_c(out), VisibleOptions{margin});
}

frusta_error frusta_project_visible_in_pieces(const frusta_projector* projector,
                                              const frusta_positions* positions, double margin,
                                              const frusta_visible_points* out,
                                              frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible_in_pieces), object_of(projector),
                     from_c(positions), from_c(out), from_c(receiver), VisibleOptions{margin});
}

frusta_error frusta_count_visible(const frusta_projector* projector,
                                  const frusta_positions* positions, double margin, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_visible), object_of(projector),
                     from_c(positions), VisibleOptions{margin});
}
