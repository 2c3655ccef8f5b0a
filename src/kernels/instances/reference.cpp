// Reference instancing.
#include "kernels/common/reference_vertex.hpp"
#include "kernels/instances/table.hpp"
#include "math/standard_clip.hpp"

namespace frusta::detail::reference {
namespace {

void compose(const double* matrix, const ClipConversion& conversion, const Matrices& models,
             std::size_t count, ComposedMatrices& out) {
    const Mat4 left = Mat4::from_column_major(matrix);
    for (std::size_t i = 0; i < count; ++i) {
        Projection one = {};
        set_matrix(left * model_at(models, i), conversion, one);
        for (std::size_t k = 0; k < 16; ++k) {
            out.rows[k / 4][k % 4][i] = one.rows[k / 4][k % 4];
        }
        out.z_per_w[i] = one.z_per_w;
        out.shapes[i] = static_cast<std::int32_t>(one.shape);
    }
}

template <class Math>
Summary project_instances(const Projection& projection, const Instances& in, std::size_t count,
                          const ScreenArrays& out) {
    const auto clip_of = [&](std::size_t i) {
        const std::size_t instance = in.first + i / in.mesh->vertices;
        const std::size_t vertex = i % in.mesh->vertices;
        Projection own = projection;
        for (std::size_t k = 0; k < 16; ++k) {
            own.rows[k / 4][k % 4] = in.matrices->rows[k / 4][k % 4][instance];
        }
        own.z_per_w = in.matrices->z_per_w[instance];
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
    .project_instances = project_instances<Math>,
    .summarize = summarize,
};

} // namespace
} // namespace frusta::detail::reference

FRUSTA_PUBLISH_REFERENCE(InstanceKernels)
