// The owning types: baked clouds and point images.
#include "arrays.hpp"
#include "calls.hpp"

#include <frusta/point_image.hpp>

namespace frusta::python {

void bind_clouds(nb::module_& core) {
    nb::class_<BakedStore>(core, "BakedStore")
        .def_static(
            "create",
            [](const PointsIn& source, std::size_t threads) {
                return checked(BakedStore::create(positions(source), {}, on_threads(threads)));
            },
            without_gil)
        .def("__len__", &BakedStore::size);

    nb::class_<PointImage>(core, "PointImage")
        .def_static(
            "create",
            [](std::size_t width, std::size_t height) {
                return checked(PointImage::create(width, height));
            },
            without_gil)
        .def("clear", &PointImage::clear, without_gil)
        .def(
            "read_depth",
            [](const PointImage& image, const Dense<float>& out, float empty, std::size_t threads) {
                checked(
                    image.read({.depth = span(out), .empty_depth = empty}, on_threads(threads)));
            },
            without_gil)
        .def(
            "read_index",
            [](const PointImage& image, const Dense<std::uint32_t>& out, std::size_t threads) {
                checked(image.read({.index = span(out)}, on_threads(threads)));
            },
            without_gil);
}

} // namespace frusta::python
