// The layout sweep's loops that give one result for each vertex.
#include "typed_loop.hpp"

namespace bench {
namespace {

/// `count` vertices, to the outputs from element `first` on.
template <class Read, OutputForm Out, class Real>
void project_to(const LayoutJob& job, const TypedMatrix<Real>& matrix, std::size_t first,
                std::size_t count) {
    if constexpr (Out == OutputForm::flags) {
        float* out = job.out[0] + 4 * first;
        write_with_flags<3, 4, 16, Read>(job, matrix, out, reinterpret_cast<std::uint8_t*>(out + 3),
                                         count);
    } else {
        constexpr OutputShape shape = shape_of(Out, 3);
        write_from<shape.words, shape.stride>(job, first, count, Read{job.in},
                                              Divide<Real>{matrix});
    }
}

/// Flags are found in clip space.
const EitherMatrix& camera_for(const LayoutJob& job, OutputForm out) {
    return out == OutputForm::flags ? job.to_clip : job.matrix;
}

struct DivideLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        project_to<Read, Out>(job, matrix_for<Read>(camera_for(job, Out)), 0, job.count);
        return job.count;
    }
};

template <class Real>
[[gnu::noinline]] TypedMatrix<Real> compose(const TypedMatrix<Real>& camera, const float* model,
                                            Real step) {
    TypedMatrix<Real> product = {};
    for (std::size_t column = 0; column < 16; column += 4) {
        for (std::size_t row = 0; row < 4; ++row) {
            const Real* a = camera.m + row;
            const float* b = model + column;
            product.m[column + row] =
                (a[0] * b[0] + a[4] * b[1] + a[8] * b[2] + a[12] * b[3]) * (column < 12 ? step : 1);
        }
    }
    return product;
}

struct InstancesLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        constexpr bool wide = std::is_same_v<typename Read::Real, double>;
        const auto camera =
            matrix_for<Reader<wide ? Scalar::float64 : Scalar::float32, 1>>(camera_for(job, Out));
        const std::size_t instances = job.count / job.mesh_vertices;
        for (std::size_t i = 0; i < instances; ++i) {
            project_to<Read, Out>(job, compose(camera, job.models + 16 * i, Read::step),
                                  i * job.mesh_vertices, job.mesh_vertices);
        }
        return instances * job.mesh_vertices;
    }
};

template <std::size_t Rows>
struct MatrixLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        constexpr OutputShape shape = shape_of(Out, Rows);
        write_from<shape.words, shape.stride>(job, 0, job.count, Read{job.in},
                                              matrix_for<Read>(job.matrix));
        return job.count;
    }
};

struct UnitLengthLoop {
    template <class Read, OutputForm Out>
    static std::size_t run(const LayoutJob& job) {
        const auto normalize = [matrix = matrix_for<Read>(job.matrix)](const Read& read,
                                                                       std::size_t i) {
            const Words product = matrix(read, i);
            const auto& [x, y, z, w] = product.at;
            const float scale = 1 / std::sqrt(x * x + y * y + z * z);
            return Words{{x * scale, y * scale, z * scale}};
        };
        constexpr OutputShape shape = shape_of(Out, 3);
        write_from<shape.words, shape.stride>(job, 0, job.count, Read{job.in}, normalize);
        return job.count;
    }
};

struct CopyLoop {
    template <class Read, OutputForm>
    static std::size_t run(const LayoutJob& job) {
        write_from<3, 1>(job, 0, job.count, Read{job.in}, [](const Read& read, std::size_t i) {
            const auto decoded = [&](std::size_t axis) {
                return static_cast<float>(read(i, axis) * Read::step);
            };
            return Words{{decoded(0), decoded(1), decoded(2)}};
        });
        return job.count;
    }
};

const PeerFamily one_to_one_pairings([](const Registry& registry) {
    add_usual_pairings<DivideLoop, OutputForm::flags>(registry, LoopKind::divide);
    add_usual_pairings<InstancesLoop, OutputForm::flags>(registry, LoopKind::instances);
    add_usual_pairings<MatrixLoop<4>>(registry, LoopKind::clip);
    add_usual_pairings<MatrixLoop<3>>(registry, LoopKind::affine);
    add_usual_pairings<UnitLengthLoop>(registry, LoopKind::unit_length);
    add_pairings<CopyLoop, OutputForm::planar>(registry, LoopKind::copy);
});

} // namespace
} // namespace bench
