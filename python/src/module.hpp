// frusta._core: the library's calls, with no defaults or conversions. Those are the job of the
// Python files in ../frusta, which are the only callers, and which allocate nearly all results.
#pragma once

#include <nanobind/nanobind.h>

namespace frusta::python {

namespace nb = nanobind;

/// A class that another file has bound, to add methods to.
template <class T>
nb::class_<T> bound_class() {
    return nb::borrow<nb::class_<T>>(nb::type<T>());
}

void bind_arrays(nb::module_& core);
void bind_matrices(nb::module_& core);
void bind_clouds(nb::module_& core);
void bind_cameras(nb::module_& core);
void bind_named_cameras(nb::module_& core);
void bind_projecting();
void bind_unprojecting(nb::module_& core);
void bind_depth_image(nb::module_& core);
void bind_mesh_images(nb::module_& core);
void bind_culling(nb::module_& core);
void bind_sizes(nb::module_& core);
void bind_rectangles(nb::module_& core);
void bind_draws(nb::module_& core);
void bind_transforms(nb::module_& core);
void bind_clipping(nb::module_& core);

} // namespace frusta::python
