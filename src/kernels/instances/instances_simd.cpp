// Instances as one stream of vertices, so that every lane is busy however small the mesh.
#include "kernels/common/simd_project_loop.hpp"
#include "kernels/instances/simd_compose.hpp"
#include "kernels/instances/simd_draws.hpp"

namespace frusta::detail::FRUSTA_ISA {
namespace {

/// Must be asked for its batches in order.
template <class Math>
class InstanceReader {
public:
    FRUSTA_INLINE explicit InstanceReader(const Instances& in)
        : mesh_(*in.mesh), vertices_(mesh_.vertices),
          instances_each_(static_cast<std::size_t>(mesh_.repetition[width])),
          vertices_each_(width - instances_each_ * vertices_),
          instance_(reinterpret_cast<const std::byte*>(in.matrices) + in.first * sizeof(float)) {}

    template <class Batch>
    FRUSTA_INLINE Quad clip([[maybe_unused]] Batch batch, const Projecting<Math>& projecting) {
        Whole from{vertex_};
        Quad p = {from.load(mesh_.planes[0]), from.load(mesh_.planes[1]),
                  from.load(mesh_.planes[2]), Floats(1.0f)};
        const auto clip_by = [&](auto take) {
            const auto element = [&](std::size_t row, std::size_t column) {
                return take(at((4 * row + column) * sizeof(ComposedMatrices::rows[0][0])));
            };
            return projecting.with_matrix(element, take(at(offsetof(ComposedMatrices, z_per_w))))
                .to_clip(p);
        };
        Quad clip;
        if (vertex_ + width <= vertices_) {
            clip = clip_by([](const float* values) { return Floats(*values); });
        } else {
            Isa::Lookup lookup(mesh_.repetition + vertex_);
            clip = clip_by([&](const float* values) { return lookup.in(values); });
        }
        if constexpr (!Batch::whole) {
            // Spare lanes belong to no instance, and could divide by a w of zero.
            float w[width];
            clip.w.store_unaligned(w);
            clip.w = Partial{0, batch.count}.load(w);
        }
        advance();
        return clip;
    }

private:
    /// This instance's value in the array that lies `offset` bytes into ComposedMatrices.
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

template <class Math, class ShapeOf, Flags flags>
// NOLINTNEXTLINE(modernize-avoid-c-style-cast): it takes the arguments for casts
constexpr auto loop = project_loop<Math, InstanceReader<Math>, PlanarWriter, ShapeOf, flags,
                                   Ending::partial, Instances, ScreenArrays>;

template <class Math>
Summary project_instances(const Projection& projection, const Instances& in, std::size_t count,
                          const ScreenArrays& out) {
    using Perspective = FixedShape<Shape::perspective>;
    // Beside the work of finding flags, a fixed shape would gain too little for its size.
    if (out.flags != nullptr) {
        return loop<Math, AnyShape, Flags::yes>(projection, in, count, out);
    }
    return projection.shape == Shape::perspective
               ? loop<Math, Perspective, Flags::no>(projection, in, count, out)
               : loop<Math, AnyShape, Flags::no>(projection, in, count, out);
}

/// With one run in each lane, read `bytes` at a time. The last read may overlap the one before.
template <std::size_t bytes>
FRUSTA_KERNEL void summarize_by(const std::uint8_t* flags, std::size_t length, std::size_t count,
                                Summary* out) {
    for_each_batch(count, [&](auto batch) {
        Ints any(0);
        Ints all(-1);
        for (std::size_t done = 0; done < length; done += bytes) {
            const std::uint8_t* first = flags + (done + bytes < length ? done : length - bytes);
            Quad words = Isa::load_rows<bytes>([&](std::size_t lane) {
                return reinterpret_cast<const std::byte*>(first + batch.element(lane) * length);
            });
            any = any | as_ints(bytes == 16 ? words.x | words.y | words.z | words.w : words.x);
            all = all & as_ints(bytes == 16 ? words.x & words.y & words.z & words.w : words.x);
        }
        if constexpr (bytes != 1) {
            any = any | any >> 16;
            all = all & all >> 16;
            any = any | any >> 8;
            all = all & all >> 8;
        }
        std::int32_t both[width];
        ((any & Ints(0xFF)) | all << 8).store_unaligned(both);
        // To the width, or GCC for MinGW warns of a read beyond `both`.
        for (std::size_t lane = 0; lane < width; ++lane) {
            if (lane < batch.count) {
                void* to = out + batch.first + lane;
                std::memcpy(to, both + lane, sizeof(Summary));
            }
        }
    });
}

void summarize(const std::uint8_t* flags, std::size_t length, std::size_t count, Summary* out) {
    const auto kernel =
        length >= 16 ? summarize_by<16> : (length >= 4 ? summarize_by<4> : summarize_by<1>);
    kernel(flags, length, count, out);
}

template <class Math>
constexpr InstanceKernels table = {
    .compose = compose,
    .project_draws = project_draws<Math>,
    .project_instances = project_instances<Math>,
    .summarize = summarize,
};

} // namespace
} // namespace frusta::detail::FRUSTA_ISA

FRUSTA_PUBLISH_SIMD(InstanceKernels)
