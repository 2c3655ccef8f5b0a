// Kernels that project small meshes under many model matrices.
#pragma once

#include "kernels/common/arrays.hpp"

namespace frusta::detail {

/// The floats in the widest register of any backend.
constexpr std::size_t widest = floats_per_line;

/// The matrices of a group of instances, one instance after another within each element. A whole
/// register can be loaded from any instance on.
struct ComposedMatrices {
    static constexpr std::size_t most = 64;

    alignas(cache_line) float rows[4][4][most + widest];
    float z_per_w[most + widest];
    std::int32_t shapes[most];
};

/// The same before they are narrowed, for vertices in doubles.
struct ComposedDoubles {
    static constexpr std::size_t most = 32;

    alignas(cache_line) double rows[4][4][most];
};

/// The vertices of one draw, by their stride: 4 for arrays of floats, 8 for arrays of doubles, and
/// any other for interleaved floats. Doubles have at least `widest` elements, by repeating the
/// last.
struct SmallMesh {
    const void* first[3];
    std::size_t stride;
    std::size_t count;
};

/// Draw i of a group is `meshes[i]` under matrix i.
struct DrawGroup {
    const SmallMesh* meshes;
    const ComposedMatrices* matrices;
    const ComposedDoubles* doubles; ///< Null if no mesh has doubles.
    Summary* summaries;             ///< One for each draw, written if flags are worked out.
    bool stays_in_clip_space;
};

/// A small mesh, repeated far enough that a whole register can be loaded from any vertex on.
struct RepeatedMesh {
    static constexpr std::size_t most = 256;

    alignas(cache_line) float planes[3][most + widest];
    std::int32_t repetition[most + widest]; ///< `i / vertices`
    std::size_t vertices;
};

/// The vertices of one instance after another, from instance `first` of the group on.
struct Instances {
    const RepeatedMesh* mesh;
    const ComposedMatrices* matrices;
    std::size_t first;
};

struct InstanceKernels {
    /// A column-major matrix times each model, as `Projector::with_model` would prepare it.
    /// `doubles` may be null.
    void (*compose)(const double* matrix, const ClipConversion& conversion, const Matrices& models,
                    std::size_t count, ComposedMatrices& out, ComposedDoubles* doubles);
    /// Draws `first` to `end` of the group, one after another from element `at` of `out` on.
    /// `projection` gives the viewport. A draw may spoil `widest` elements from its start.
    void (*project_draws)(const Projection& projection, const DrawGroup& group, std::size_t first,
                          std::size_t end, const AnyOutputs& out, std::size_t at);
    /// `count` is in vertices. `projection` gives the viewport, and the shape that they all have.
    Summary (*project_instances)(const Projection& projection, const Instances& in,
                                 std::size_t count, const ScreenArrays& out);
    /// One summary for each of `count` consecutive runs of `length` flags. `length` is not 0.
    void (*summarize)(const std::uint8_t* flags, std::size_t length, std::size_t count,
                      Summary* out);
};

} // namespace frusta::detail
