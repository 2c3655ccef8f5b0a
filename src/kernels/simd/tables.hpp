// Every SIMD kernel, for one ISA and one arithmetic.
#pragma once

#include "kernels/simd/bounds.hpp"
#include "kernels/simd/compose.hpp"
#include "kernels/simd/formats.hpp"
#include "kernels/simd/instances.hpp"
#include "kernels/simd/pixels.hpp"
#include "kernels/simd/primitives.hpp"
#include "kernels/simd/project.hpp"
#include "kernels/simd/rects.hpp"
#include "kernels/simd/scans.hpp"
#include "kernels/simd/transform.hpp"
#include "kernels/simd/visible.hpp"

namespace frusta::kernels::simd {

/// Kernels on the bare Isa never fuse, so both of its tables share them.
template <class Isa, template <class> class Math>
constexpr Table table = {
    .load = load<Isa>,
    .store_rows = store_rows<Isa>,
    .narrow_doubles = narrow_doubles<Isa>,
    .multiply_doubles = multiply_doubles<Isa>,
    .finish_streaming = Isa::finish_streaming,
    .largest_index = largest_index<Isa>,
    .largest_magnitude = largest_magnitude<Isa>,
    .project = project<Math<Isa>>,
    .project_interleaved = project_interleaved<Math<Isa>>,
    .project_packed = project_packed<Math<Isa>>,
    .to_clip = to_clip<Math<Isa>>,
    .normalize = normalize<Math<Isa>>,
    .to_pixels = to_pixels<Isa>,
    .snap = snap<Isa>,
    .compose = compose<Isa>,
    .project_instances = project_instances<Math<Isa>>,
    .summarize = summarize<Isa>,
    .count_visible = count_visible<Math<Isa>>,
    .keep_visible = keep_visible<Math<Isa>>,
    .classify = classify<Math<Isa>>,
    .keep_bounds = keep_bounds<Math<Isa>>,
    .project_boxes = project_boxes<Math<Isa>>,
    .store_corners = store_corners<Isa>,
    .keep_primitives = keep_primitives<Isa>,
};

} // namespace frusta::kernels::simd
