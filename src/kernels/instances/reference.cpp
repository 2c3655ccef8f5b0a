// Reference draws and instances.
#include "kernels/common/reference_layouts.hpp"
#include "kernels/instances/reference_composed.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail::reference {
namespace {

void compose(const double* matrix, const ClipConversion& conversion, const Matrices& models,
             std::size_t count, ComposedMatrices& out, ComposedDoubles* doubles) {
    const Mat4 left = Mat4::from_column_major(matrix);
    for (std::size_t i = 0; i < count; ++i) {
        Projection one = {};
        const Mat4 product = left * model_at(models, i);
        set_matrix(product, conversion, one);
        for (std::size_t k = 0; k < 16; ++k) {
            out.rows[k / 4][k % 4][i] = one.rows[k / 4][k % 4];
            if (doubles != nullptr) {
                doubles->rows[k / 4][k % 4][i] =
                    in_standard_clip(product, conversion, k / 4, k % 4);
            }
        }
        out.z_per_w[i] = one.z_per_w;
        out.shapes[i] = static_cast<std::int32_t>(one.shape);
    }
}

template <class Math>
Clip clip_in_draw(const Projection& projection, const DrawGroup& group, std::size_t draw,
                  std::size_t i) {
    const SmallMesh& mesh = group.meshes[draw];
    const auto component = [&](std::size_t axis) {
        const bool planar = mesh.stride <= sizeof(double);
        return static_cast<const std::byte*>(mesh.first[planar ? axis : 0]) + i * mesh.stride +
               (planar ? 0 : axis * sizeof(float));
    };
    if (mesh.stride != sizeof(double)) {
        return to_clip<Math>(projection, read<float>(component(0)), read<float>(component(1)),
                             read<float>(component(2)));
    }
    const auto times = [&](std::size_t row) {
        const auto& m = group.doubles->rows[row];
        return static_cast<float>(m[0][draw] * read<double>(component(0)) +
                                  m[1][draw] * read<double>(component(1)) +
                                  m[2][draw] * read<double>(component(2)) + m[3][draw]);
    };
    return {times(0), times(1), times(2), times(3)};
}

template <class Math>
void project_draws(const Projection& viewport, const DrawGroup& group, std::size_t first,
                   std::size_t end, const AnyOutputs& out, std::size_t at) {
    for (std::size_t draw = first; draw < end; ++draw) {
        Projection projection = with_composed(viewport, *group.matrices, draw);
        if (group.meshes[draw].stride == sizeof(double)) {
            projection.shape = Shape::general;
        }
        Summary summary;
        for (std::size_t i = 0; i < group.meshes[draw].count; ++i, ++at) {
            const Clip clip = clip_in_draw<Math>(projection, group, draw, i);
            if (group.stays_in_clip_space) {
                write_floats(out, at, {clip.x, clip.y, clip.z, clip.w});
                continue;
            }
            const Screen screen = to_screen<Math>(projection, clip);
            const std::uint8_t flags = flags_of(projection, clip);
            write_floats(out, at, {screen.x, screen.y, screen.depth, screen.inv_w});
            write_if_wanted(out.flags, at, flags);
            summary = merge(summary, {flags, flags});
        }
        group.summaries[draw] = summary;
    }
}

template <class Math>
Summary project_instances(const Projection& projection, const Instances& in, std::size_t count,
                          const ScreenArrays& out) {
    const auto clip_of = [&](std::size_t i) {
        const std::size_t instance = in.first + i / in.mesh->vertices;
        const std::size_t vertex = i % in.mesh->vertices;
        const Projection own = with_composed(projection, *in.matrices, instance);
        const auto& planes = in.mesh->planes;
        return to_clip<Math>(own, planes[0][vertex], planes[1][vertex], planes[2][vertex]);
    };
    return project_all<Math>(projection, clip_of, count, out);
}

void summarize(const std::uint8_t* flags, std::size_t length, std::size_t count, Summary* out) {
    for (std::size_t i = 0; i < count; ++i) {
        out[i] = {};
        for (std::size_t k = i * length; k < (i + 1) * length; ++k) {
            out[i] = merge(out[i], {flags[k], flags[k]});
        }
    }
}

template <class Math>
constexpr InstanceKernels table = {
    .compose = compose,
    .project_draws = project_draws<Math>,
    .project_instances = project_instances<Math>,
    .summarize = summarize,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(InstanceKernels)
