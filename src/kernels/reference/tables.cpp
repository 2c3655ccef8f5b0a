#include "kernels/reference/bounds.hpp"
#include "kernels/reference/compose.hpp"
#include "kernels/reference/formats.hpp"
#include "kernels/reference/pixels.hpp"
#include "kernels/reference/primitives.hpp"
#include "kernels/reference/project.hpp"
#include "kernels/reference/rects.hpp"

namespace frusta::kernels {
namespace reference {
namespace {

template <class Math>
constexpr Table table = {
    .load = load,
    .store_rows = store_rows,
    .narrow_doubles = narrow_doubles,
    .multiply_doubles = multiply_doubles,
    .finish_streaming = [] {},
    .largest_index = largest_index,
    .largest_magnitude = largest_magnitude,
    .project = project<Math>,
    .project_interleaved = project_interleaved<Math>,
    .project_packed = project_packed<Math>,
    .to_clip = to_clip_all<Math>,
    .normalize = normalize<Math>,
    .to_pixels = to_pixels,
    .snap = snap,
    .compose = compose,
    .project_instances = project_instances<Math>,
    .summarize = summarize,
    .count_visible = count_visible<Math>,
    .keep_visible = keep_visible<Math>,
    .classify = classify<Math>,
    .keep_bounds = keep_bounds<Math>,
    .project_boxes = project_boxes<Math>,
    .store_corners = store_corners,
    .keep_primitives = keep_primitives,
};

} // namespace
} // namespace reference

constinit const Tables scalar_tables = {&reference::table<reference::Fused>,
                                        &reference::table<reference::Unfused>};

} // namespace frusta::kernels
