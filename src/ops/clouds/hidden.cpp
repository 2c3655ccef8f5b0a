#include <frusta/hidden_points.hpp>

#include "exec/tasks.hpp"
#include "ops/clouds/occlusion.hpp"

#include <cmath>

namespace frusta {
namespace {

using namespace detail;

Error check_hidden_options(const CloudCamera& viewpoint, const HiddenOptions& options) {
    const auto is_valid = [](double value) { return std::isfinite(value) && value >= 0; };
    FRUSTA_CHECK(unless(is_valid(options.tolerance) && is_valid(options.relative_tolerance) &&
                            options.radius <= HiddenOptions::max_radius,
                        Error::invalid_tolerance));
    const bool measures = options.tolerance != 0 || options.relative_tolerance != 0;
    return unless(!measures || viewpoint.nearness.has_distances(), Error::singular_matrix);
}

} // namespace

Result<std::size_t> find_hidden(const CameraRef& camera, const CloudRef& cloud,
                                const PointImage& image, const Strided<Sight>& out,
                                const HiddenOptions& options) noexcept {
    const CloudCamera viewpoint(camera);
    const ImageState& state = image.internal_state();
    const Result<ImageMapping> mapping = mapping_onto(state, viewpoint);
    const Result<StoredCloud> stored = StoredCloud::of(cloud, viewpoint.options);
    FRUSTA_CHECK(mapping, check_comparable(state, viewpoint),
                 check_hidden_options(viewpoint, options), stored);
    FRUSTA_CHECK(check_outputs(stored->input_size, out));

    if (out.wanted()) {
        for (std::size_t i = 0; i < out.size(); ++i) {
            *element(out, i) = Sight::out_of_view;
        }
    }
    const Occlusion occlusion(viewpoint, state, *mapping, options);
    const bool with_inv_w = occlusion.needs_inv_w();
    const auto judge = [&](const ProjectedPoints& points, std::size_t count) {
        PointFragments fragments;
        kernels_for<PointKernels>(viewpoint.options)
            .locate(*mapping, points, count, fragments.arrays());
        bool is_hidden[largest_point_batch];
        occlusion.judge(points, fragments, count, is_hidden);
        std::size_t hidden = 0;
        for (std::size_t i = 0; i < count; ++i) {
            if (out.wanted()) {
                *element(out, points.index[i]) = is_hidden[i] ? Sight::hidden : Sight::seen;
            }
            hidden += is_hidden[i] ? 1U : 0U;
        }
        return hidden;
    };
    const CloudView view(
        viewpoint, *stored,
        {.extra = with_inv_w ? ViewRequest::Extra::inv_w : ViewRequest::Extra::none,
         .scale = &scale_of(state, viewpoint)});
    const std::size_t work_each = 2 * options.radius + 4;
    return Tasks(viewpoint.options.parallel, stored->positions.size(), work_each)
        .sum([&](Range range) {
            std::size_t hidden = 0;
            view.for_each_batch(range, [&](const ProjectedPoints& points, std::size_t count) {
                hidden += judge(points, count);
            });
            return hidden;
        });
}

} // namespace frusta
