// Arvo's method in two careful loops: one with a column in a register, and one for the vectoriser.
#include "job.hpp"

#include <cmath>
#include <cstdint>
#include <cstring>

namespace bench {
namespace {

using ModelColumn = float __attribute__((vector_size(16)));
using ModelColumnBits = std::int32_t __attribute__((vector_size(16)));

ModelColumn column_at(const float* from) {
    ModelColumn column;
    std::memcpy(&column, from, sizeof(column));
    return column;
}

ModelColumn without_signs(ModelColumn column) {
    return reinterpret_cast<ModelColumn>(reinterpret_cast<ModelColumnBits>(column) & 0x7FFFFFFF);
}

template <std::size_t Ahead>
std::size_t place_by_columns(const PackedWorldBoxesJob& shared) {
    const PackedWorldBoxesJob job = shared;
    for (std::size_t i = 0; i < job.count; ++i) {
        const float* model = job.models + 16 * i;
        const float* box = job.corners + 6 * i;
        if (Ahead != 0 && i + Ahead < job.count) {
            __builtin_prefetch(model + 16 * Ahead);
            __builtin_prefetch(box + 6 * Ahead);
            __builtin_prefetch(job.world + 6 * (i + Ahead));
        }
        ModelColumn center = {};
        ModelColumn reach = {};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const ModelColumn column = column_at(model + 4 * axis);
            const ModelColumn high = ModelColumn{1, 1, 1, 1} * box[3 + axis];
            center += column * (high + box[axis]);
            reach += without_signs(column) * (high - box[axis]);
        }
        center = 0.5F * center + column_at(model + 12);
        // Each store spills into the next, which then overwrites that float.
        const ModelColumn ends[] = {center - 0.5F * reach, center + 0.5F * reach};
        std::memcpy(job.world + 6 * i, &ends[0], sizeof(ModelColumn));
        std::memcpy(job.world + 6 * i + 3, &ends[1], sizeof(ModelColumn));
    }
    return job.count;
}

std::size_t place_across_objects(const PlanarWorldBoxesJob& shared) {
    const PlanarWorldBoxesJob job = shared;
#if defined(__clang__)
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
    for (std::size_t i = 0; i < job.count; ++i) {
        const float* model = job.models + 16 * i;
        const float* box = job.corners + 6 * i;
#pragma GCC unroll 3
        for (std::size_t row = 0; row < 3; ++row) {
            float center = model[12 + row];
            float reach = 0;
#pragma GCC unroll 3
            for (std::size_t axis = 0; axis < 3; ++axis) {
                center += model[4 * axis + row] * (0.5F * (box[3 + axis] + box[axis]));
                reach += std::abs(model[4 * axis + row]) * (0.5F * (box[3 + axis] - box[axis]));
            }
            job.min[row][i] = center - reach;
            job.max[row][i] = center + reach;
        }
    }
    return job.count;
}

const PeerFamily careful_objects([](const Registry& registry) {
    registry.add("by columns", place_by_columns<0>);
    registry.add("by columns, prefetching", place_by_columns<48>);
    registry.add("across objects", place_across_objects);
});

} // namespace
} // namespace bench
