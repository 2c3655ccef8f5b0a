// Instances as one stream of vertices, so that every lane is busy however small the mesh.
#pragma once

#include "kernels/simd/project.hpp"

namespace frusta::kernels::simd {

/// Must be asked for its batches in order.
template <class V>
class InstanceReader {
    using F = Floats<V>;

public:
    static constexpr std::size_t slack = 0;

    FRUSTA_INLINE explicit InstanceReader(const Instances& in)
        : mesh_(*in.mesh), vertices_(mesh_.vertices),
          instances_each_(static_cast<std::size_t>(mesh_.repetition[V::width])),
          vertices_each_(V::width - instances_each_ * vertices_),
          instance_(reinterpret_cast<const std::byte*>(in.matrices) + in.first * sizeof(float)) {}

    template <class Batch>
    FRUSTA_INLINE Quad<F> clip(Batch, const Projecting<V>& projecting) {
        Whole<V> from{vertex_};
        Quad<F> p = {from.load(mesh_.planes[0]), from.load(mesh_.planes[1]),
                     from.load(mesh_.planes[2]), F(1.0f)};
        const auto clip_by = [&](auto take) {
            const auto element = [&](std::size_t row, std::size_t column) {
                return take(at((4 * row + column) * sizeof(Composed::rows[0][0])));
            };
            return projecting.with_matrix(element, take(at(offsetof(Composed, z_per_w))))
                .to_clip(p);
        };
        Quad<F> clip;
        if (vertex_ + V::width <= vertices_) {
            clip = clip_by([](const float* values) { return F(*values); });
        } else {
            typename V::Lookup lookup(mesh_.repetition + vertex_);
            clip = clip_by([&](const float* values) { return lookup.in(values); });
        }
        advance();
        return clip;
    }

private:
    /// This instance's value in the array that lies `offset` bytes into Composed.
    FRUSTA_INLINE const float* at(std::size_t offset) const {
        return reinterpret_cast<const float*>(instance_ + offset);
    }

    FRUSTA_INLINE void advance() {
        instance_ += instances_each_ * sizeof(float);
        vertex_ += vertices_each_;
        if (vertex_ >= vertices_) {
            vertex_ -= vertices_;
            instance_ += sizeof(float);
        }
    }

    const RepeatedMesh& mesh_;
    std::size_t vertices_;
    std::size_t instances_each_; // A batch is this many instances,
    std::size_t vertices_each_;  // and this many vertices more.
    // One moving pointer, or GCC keeps an address for each element of the matrix, and spills them.
    const std::byte* instance_;
    std::size_t vertex_ = 0;
};

template <class V>
Summary project_instances(const Projection& projection, const Instances& in, std::size_t count,
                          const ScreenArrays& out) {
    using Reader = InstanceReader<V>;
    using Perspective = FixedShape<Shape::perspective>;
    return projection.shape == Shape::perspective
               ? project_with<V, Reader, PlanarWriter<V>, Perspective>(projection, in, count, out)
               : project_with<V, Reader, PlanarWriter<V>>(projection, in, count, out);
}

/// With one run in each lane, read `bytes` at a time. The last read may overlap the one before.
template <class V, std::size_t bytes>
FRUSTA_KERNEL void summarize_by(const std::uint8_t* flags, std::size_t length, std::size_t count,
                                Summary* out) {
    using I = Ints<V>;
    for_each_batch<V>(count, [&](auto batch) {
        I any(0);
        I all(-1);
        for (std::size_t done = 0; done < length; done += bytes) {
            const std::uint8_t* first = flags + (done + bytes < length ? done : length - bytes);
            Quad<Floats<V>> words = V::template load_rows<bytes>([&](std::size_t lane) {
                return reinterpret_cast<const std::byte*>(first + batch.element(lane) * length);
            });
            any = any | as_ints<V>(bytes == 16 ? words.x | words.y | words.z | words.w : words.x);
            all = all & as_ints<V>(bytes == 16 ? words.x & words.y & words.z & words.w : words.x);
        }
        if constexpr (bytes != 1) {
            any = any | any >> 16;
            all = all & all >> 16;
            any = any | any >> 8;
            all = all & all >> 8;
        }
        std::int32_t both[V::width];
        ((any & I(0xFF)) | all << 8).store_unaligned(both);
        // To the width, or GCC for MinGW warns of a read beyond `both`.
        for (std::size_t lane = 0; lane < V::width; ++lane) {
            if (lane < batch.count) {
                void* to = out + batch.first + lane;
                std::memcpy(to, both + lane, sizeof(Summary));
            }
        }
    });
}

template <class V>
void summarize(const std::uint8_t* flags, std::size_t length, std::size_t count, Summary* out) {
    const auto kernel = length >= 16 ? summarize_by<V, 16>
                                     : (length >= 4 ? summarize_by<V, 4> : summarize_by<V, 1>);
    kernel(flags, length, count, out);
}

} // namespace frusta::kernels::simd
