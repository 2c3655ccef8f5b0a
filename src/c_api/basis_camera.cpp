#include "c_api/handle.hpp"

#include <frusta/basis_camera.hpp>

using namespace frusta;
using namespace frusta::c_api;

// NOLINTNEXTLINE(readability-identifier-naming): a C name
struct frusta_basis_camera : Handle<BasisCamera> {};

namespace {

Result<Basis> read_basis(const frusta_basis* basis) noexcept {
    if (basis == nullptr) {
        return Error::null_pointer;
    }
    return Basis{from_c(basis->position), from_c(basis->right), from_c(basis->up),
                 from_c(basis->look)};
}

frusta_basis basis_of(const BasisCamera& camera) noexcept {
    const Basis& basis = camera.basis();
    return {to_c(basis.position), to_c(basis.right), to_c(basis.up), to_c(basis.look)};
}

} // namespace

frusta_error frusta_basis_camera_create(const frusta_basis* basis,
                                        const frusta_conventions* conventions,
                                        const frusta_allocator* allocator,
                                        frusta_basis_camera** out) {
    return create_handle(out, allocator, BasisCamera::create, read_basis(basis),
                         from_c(conventions));
}

frusta_error frusta_basis_camera_from_view(const frusta_mat4* view,
                                           const frusta_conventions* conventions,
                                           const frusta_allocator* allocator,
                                           frusta_basis_camera** out) {
    return create_handle(out, allocator, BasisCamera::from_view, from_c(view), from_c(conventions));
}

void frusta_basis_camera_destroy(frusta_basis_camera* camera) {
    destroy_handle(camera);
}

frusta_error frusta_basis_camera_yaw(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::yaw, object_of(camera), angle);
}

frusta_error frusta_basis_camera_pitch(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::pitch, object_of(camera), angle);
}

frusta_error frusta_basis_camera_roll(frusta_basis_camera* camera, double angle) {
    return call(&BasisCamera::roll, object_of(camera), angle);
}

frusta_error frusta_basis_camera_turn(frusta_basis_camera* camera, frusta_vec3 axis, double angle) {
    return call(&BasisCamera::turn, object_of(camera), from_c(axis), angle);
}

frusta_error frusta_basis_camera_move(frusta_basis_camera* camera, double right, double up,
                                      double forward) {
    return call(&BasisCamera::move, object_of(camera), right, up, forward);
}

frusta_error frusta_basis_camera_view(const frusta_basis_camera* camera, frusta_mat4* out) {
    return call_into(out, &BasisCamera::view, object_of(camera));
}

frusta_error frusta_basis_camera_basis(const frusta_basis_camera* camera, frusta_basis* out) {
    return call_into(out, basis_of, object_of(camera));
}
