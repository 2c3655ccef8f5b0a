#include "module.hpp"

#include "calls.hpp"

#include <frusta/projector.hpp>

namespace frusta::python {
namespace {

const char* backend_in_use() {
    return name(checked(Projector::create(Mat4::identity(), Viewport::sized(1, 1), {})).backend());
}

void bind_all(nb::module_& core) {
    // A daemon thread, or an object in a cycle, may still hold a camera when Python exits.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(raise_failure);

    core.def("version", [] { return FRUSTA_PYTHON_VERSION; });
    core.attr("most_threads") = most_threads;
    core.def("backend", backend_in_use);

    bind_arrays(core);
    bind_matrices(core);
    bind_clouds(core);
    bind_cameras(core);
    bind_named_cameras(core);
    bind_projecting();
    bind_unprojecting(core);
    bind_depth_image(core);
    bind_mesh_images(core);
    bind_culling(core);
    bind_sizes(core);
    bind_rectangles(core);
    bind_draws(core);
    bind_transforms(core);
    bind_clipping(core);
}

} // namespace
} // namespace frusta::python

NB_MODULE(_core, core) { // NOLINT: the macro's own code
    frusta::python::bind_all(core);
}
