// Calibrated cameras as others describe them: by COLMAP's models, and by spans of angles.
#include "calls.hpp"
#include "module.hpp"
#include "values.hpp"

#include <frusta/calibrated_camera.hpp>

#include <nanobind/stl/vector.h>

namespace frusta::python {
namespace {

CalibratedCamera spherical(bool z_is_up, double width, double height, const Numbers<4>& spans,
                           std::uint8_t pixel_center) {
    const SphericalImage image = {
        width, height, spans[0], spans[1], spans[2], spans[3], 0, 0, PixelCenter{pixel_center}};
    return checked(z_is_up ? CalibratedCamera::range_image(image)
                           : CalibratedCamera::panorama(image));
}

} // namespace

void bind_named_cameras(nb::module_& core) {
    core.def("colmap_parameter_count", [](const char* model) {
        const Result<std::size_t> count = colmap_parameter_count(model);
        return count ? *count : 0;
    });
    bound_class<CalibratedCamera>()
        .def_static("from_colmap",
                    [](const char* model, double width, double height,
                       const std::vector<double>& parameters) {
                        return checked(
                            CalibratedCamera::from_colmap(model, width, height, parameters));
                    })
        .def_static("spherical", spherical)
        .def("model",
             [](const CalibratedCamera& camera) {
                 return static_cast<int>(camera.distortion().model());
             })
        .def("coefficients", [](const CalibratedCamera& camera) {
            const std::span<const double> values = camera.distortion().coefficients();
            return std::vector<double>(values.begin(), values.end());
        });
}

} // namespace frusta::python
