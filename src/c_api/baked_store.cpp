#include "c_api/cloud_ref.hpp"

using namespace frusta;
using namespace frusta::c_api;

frusta_error frusta_baked_store_create(const frusta_positions* positions,
                                       const frusta_options* options,
                                       const frusta_allocator* allocator,
                                       frusta_baked_store** out) {
    return create_handle(out, allocator, BakedStore::create, from_c(positions), from_c(allocator),
                         from_c(options));
}

void frusta_baked_store_destroy(frusta_baked_store* store) {
    destroy_handle(store);
}

frusta_error frusta_baked_store_size(const frusta_baked_store* store, size_t* count) {
    return call_into(count, &BakedStore::size, object_of(store));
}

frusta_error frusta_baked_project_visible(const frusta_projector* projector,
                                          const frusta_baked_store* cloud, double margin,
                                          const frusta_visible_points* out, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible), object_of(projector),
                     object_of(cloud), from_c(out), VisibleOptions{margin});
}

frusta_error frusta_baked_project_visible_in_pieces(const frusta_projector* projector,
                                                    const frusta_baked_store* cloud, double margin,
                                                    const frusta_visible_points* out,
                                                    frusta_piece_receiver receiver, size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(project_visible_in_pieces), object_of(projector),
                     object_of(cloud), from_c(out), from_c(receiver), VisibleOptions{margin});
}

frusta_error frusta_baked_count_visible(const frusta_projector* projector,
                                        const frusta_baked_store* cloud, double margin,
                                        size_t* count) {
    return call_into(count, FRUSTA_OVERLOADED(count_visible), object_of(projector),
                     object_of(cloud), VisibleOptions{margin});
}
