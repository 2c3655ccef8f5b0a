#include <frusta/draws.hpp>

#include "exec/tasks.hpp"
#include "kernels/transform/table.hpp"
#include "math/mapping.hpp"
#include "math/matrix_checks.hpp"
#include "ops/draws/draw_job.hpp"

#include <frusta/transform.hpp>

#include <limits>

namespace frusta {
namespace {

using namespace detail;

Summary multiply_range(const ProjectionInput& input, Range range, const OutputLayout& out,
                       std::size_t to, bool stream) noexcept {
    const auto& kernels = kernels_for<TransformKernels>(input.options());
    Projection projection = input.projection();
    projection.shape = out.from(0).floats[3].first != nullptr ? Shape::general : Shape::parallel;
    out.for_each_part({to, range.count}, stream, [&](Range part, bool streaming) {
        kernels.transform(projection, input.vertices_from(range.first + (part.first - to)),
                          part.count, out.from(part.first, streaming), Normalize::no);
    });
    return {};
}

void fill_with_nans(const Points& out) {
    for (const Strided<float>& axis : {out.x, out.y, out.z}) {
        for (std::size_t i = 0; i < axis.size(); ++i) {
            reference::write(reinterpret_cast<std::byte*>(element(axis, i)), 0,
                             std::numeric_limits<float>::quiet_NaN());
        }
    }
}

} // namespace

Result<std::size_t> transform_draws_to_clip(const Mat4& matrix, const Draws& draws,
                                            const ClipPoints& out,
                                            const Strided<std::uint32_t>& starts,
                                            const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    const Result<Projection> projection = plain_projection(matrix);
    FRUSTA_CHECK(resolved, projection);
    DrawPlaces places;
    FRUSTA_CHECK(places.measure(*resolved, draws));
    const std::size_t vertices = places.vertices();
    FRUSTA_CHECK(check_room(vertices, out.x, out.y, out.z, out.w), check_room(draws.size(), starts),
                 check_numbered(starts.wanted() ? vertices : 0));

    const DrawList list(draws);
    if (out.size() == 0) {
        write_starts(list, starts);
        return vertices;
    }
    const OutputLayout layout(*resolved, out);
    const DrawJob job = {.options = *resolved,
                         .list = list,
                         .vertices = vertices,
                         .matrix = matrix,
                         .conversion = {.y_sign = 1, .halve_depth = false, .unit_depth = false},
                         .viewport = *projection,
                         .out = layout,
                         .each = {.starts = starts},
                         .single = multiply_range,
                         .stays_in_clip_space = true};
    job.run([&](Range share) { return places.share_of(list, share); });
    return vertices;
}

Result<std::size_t> transform_draw_normals(const Mat4& matrix, const Draws& normals,
                                           const Points& out, Normalize normalize,
                                           const Options& options) noexcept {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved, check_affine(matrix), check_enums(normalize));
    DrawPlaces places;
    FRUSTA_CHECK(places.measure(*resolved, normals));
    FRUSTA_CHECK(check_room(places.vertices(), out.x, out.y, out.z));
    if (out.size() == 0) {
        return places.vertices();
    }

    const DrawList list(normals);
    Options on_one_thread = *resolved;
    on_one_thread.parallel = {};
    Tasks(options.parallel, places.vertices()).for_each([&](Range left) {
        const DrawShare share = places.share_of(list, left);
        Mesh spare;
        for (std::size_t draw = share.draw; left.count != 0 && draw < list.size(); ++draw) {
            const Positions& all = list.positions(draw, spare);
            const std::size_t skipped = draw == share.draw ? share.skipped : 0;
            const Range to = left.take(all.size() - skipped);
            const Points part = out.slice(to.first, to.count);
            if (!transform_normals(matrix * list.models()[draw], all.slice(skipped, to.count), part,
                                   normalize, on_one_thread)) {
                fill_with_nans(part);
            }
        }
    });
    return places.vertices();
}

} // namespace frusta
