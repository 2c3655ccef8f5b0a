// What a small call pays for going through the C API.
#include "compare/arena.hpp"

#include <frusta/c/projection.h>

#include <algorithm>
#include <stdexcept>

namespace bench {
namespace {

void require_success(frusta_error error) {
    if (error != 0) {
        throw std::runtime_error(frusta_error_message(error));
    }
}

std::shared_ptr<frusta_projector> make_c_projector(frusta::Backend backend) {
    frusta_mat4 matrix = {};
    const frusta::Mat4 camera = camera_matrix();
    std::copy_n(camera.data(), 16, matrix.values);
    const frusta_viewport c_viewport = frusta_viewport_sized(viewport.width, viewport.height);
    const frusta_conventions c_conventions = frusta_conventions_webgpu();
    frusta_options options = {};
    options.struct_size = sizeof(options);
    options.backend = static_cast<std::uint32_t>(backend);
    frusta_projector* made = nullptr;
    require_success(
        frusta_projector_create(&matrix, &c_viewport, &c_conventions, &options, nullptr, &made));
    return {made, frusta_projector_destroy};
}

void small_c(Trial& trial) {
    constexpr std::size_t count = 8;
    Arena arena(make_cloud(count));
    const frusta::VertexStore& points = arena.points();
    const frusta::ScreenPoints screen = arena.output(Layout::planar);
    const auto projector = make_c_projector(trial.options().backend);
    const frusta_positions in =
        frusta_positions_planar(points.x().data(), points.y().data(), points.z().data(), count);
    frusta_screen_points out = {};
    out.struct_size = sizeof(out);
    out.count = count;
    out.x.first = screen.x.data();
    out.y.first = screen.y.data();
    out.depth.first = screen.depth.data();
    const auto call = [handle = projector.get(), in, out] {
        require_success(frusta_project(handle, &in, &out, nullptr));
        return out.count;
    };
    trial.run(count,
              {arena.contender("frusta", Role::subject, Layout::planar, arena.projection(), call),
               arena.project("frusta, in C++", Role::baseline, make_projector(trial.options()),
                             points, Layout::planar)});
}

const RowFamily c_api_rows(25, {{"small-c", "8 vertices a call, in C against C++", small_c, 1 / 1.5,
                                 1 / 1.2, Role::baseline}});

} // namespace
} // namespace bench
