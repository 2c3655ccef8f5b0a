#include <frusta/projector.hpp>

#include "base/attributes.hpp"
#include "base/checks.hpp"
#include "math/mapping.hpp"
#include "ops/project/project.hpp"
#include "ops/project/small_job.hpp"

#include <array>
#include <bit>

namespace frusta {
namespace {

using namespace detail;

// Apart, so that small calls do not pay for its stack frame.
FRUSTA_NOINLINE Result<Summary>
check_and_project(const Projector& projector, const Positions& positions, const ScreenPoints& out) {
    const Options& options = projector.options();
    FRUSTA_CHECK(check_positions(options, positions));
    FRUSTA_CHECK(check_screen_points(positions.size(), out));
    return project_all(input_of(projector, positions), out);
}

/// By its bits, which is several times quicker than by its six floats.
bool has_default_map(const Buffer& in) {
    using Words = std::array<std::uint64_t, 3>;
    const auto words = std::bit_cast<Words>(in.decoding.quantized);
    constexpr auto usual = std::bit_cast<Words>(Dequantization{});
    return ((words[0] ^ usual[0]) | (words[1] ^ usual[1]) | (words[2] ^ usual[2])) == 0;
}

/// A function for each layout, so that the one for arrays saves no registers for the other.
template <Layout layout>
FRUSTA_NOINLINE Result<Summary> project_floats(const Projector& projector,
                                               const Positions& positions,
                                               const ScreenPoints& out) noexcept {
    const Buffer& in = positions.internal_buffer();
    // The job itself looks at the strides. A view with a fault has no data.
    const auto fits = [&](const auto& view) {
        return FRUSTA_LIKELY(view.size() == in.count && view.data() != nullptr &&
                             view.stride_bytes() != 0);
    };
    const auto fits_if_wanted = [&](const auto& view) {
        return FRUSTA_LIKELY(!view.wanted()) || fits(view);
    };
    constexpr bool planar = layout == Layout::planar;
    if (FRUSTA_LIKELY((planar || (in.stride != 0 && has_default_map(in))) && fits(out.x) &&
                      fits(out.y) && (fits(out.depth) || !out.depth.wanted()) &&
                      fits_if_wanted(out.inv_w) && fits_if_wanted(out.flags))) {
        const SmallJob job = {
            {in.first[0], planar ? in.first[1] : nullptr, planar ? in.first[2] : nullptr},
            planar ? 0 : in.stride,
            in.count,
            output_of(out.x),
            output_of(out.y),
            output_of(out.depth),
            output_of(out.inv_w),
            output_of(out.flags)};
        if (Summary summary; job.run(projector, summary)) [[likely]] {
            return summary;
        }
    }
    return check_and_project(projector, positions, out);
}

} // namespace

ProjectionInput detail::input_of(const Projector& projector, const Positions& positions) noexcept {
    return input_of(projector, positions, projector.options());
}

ProjectionInput detail::input_of(const Projector& projector, const Positions& positions,
                                 const Options& options) noexcept {
    const LoadStage loader(options, positions);
    const Mat4& matrix = projector.matrix();
    return {loader, projector.internal_projection(),
            loader.is_doubles()
                ? in_standard_clip(matrix, projector.viewport(), projector.conventions())
                : matrix};
}

Result<Summary> Projector::project(const Positions& positions,
                                   const ScreenPoints& out) const noexcept {
    const Buffer& in = positions.internal_buffer();
    if (in.format != Format::float32 || in.is_subset || in.fault != Error::none) [[unlikely]] {
        return check_and_project(*this, positions, out);
    }
    return in.layout == Layout::planar ? project_floats<Layout::planar>(*this, positions, out)
                                       : project_floats<Layout::interleaved>(*this, positions, out);
}

} // namespace frusta
