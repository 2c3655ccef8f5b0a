#include "loops.hpp"

#include <Eigen/Core>

namespace bench {
namespace {

class EigenMath {
public:
    explicit EigenMath(const Camera& camera)
        : matrix_(camera.matrix), scale_(camera.scale), offset_(camera.offset) {}

    Vertex operator()(float x, float y, float z) const {
        const Eigen::Array4f clip =
            matrix_.col(3) + matrix_.col(0) * x + matrix_.col(1) * y + matrix_.col(2) * z;
        const Eigen::Array4f window = clip * (1 / clip[3]) * scale_ + offset_;
        return {clip[0], clip[1], clip[2], clip[3], window[0], window[1], window[2]};
    }

    static void compose(const float* a, const float* b, float* product) {
        using Input = Eigen::Map<const Eigen::Matrix4f>;
        Eigen::Map<Eigen::Matrix4f>(product).noalias() = Input(a) * Input(b);
    }

private:
    Eigen::Array44f matrix_;
    Eigen::Array4f scale_;
    Eigen::Array4f offset_;
};

/// Array expressions over planes, in blocks of one register, so that no temporary reaches memory.
struct BlockLoop : VertexLoop<EigenMath, Layout::planar, Layout::planar> {
    static constexpr std::size_t lanes = Eigen::internal::packet_traits<float>::size;
    using Block = Eigen::Array<float, lanes, 1>;

    template <class Flag>
    static void run(const Camera& shared_camera, const Job& shared_job, std::size_t first,
                    Flag* flags) {
        // Copies, because Eigen's stores may alias anything.
        const Camera camera = shared_camera;
        const float* const from[3] = {shared_job.in[0], shared_job.in[1], shared_job.in[2]};
        float* const to[3] = {shared_job.out[0] + first, shared_job.out[1] + first,
                              shared_job.out[2] + first};
        const std::size_t count = shared_job.count;
        std::size_t i = 0;
        for (; i + lanes <= count; i += lanes) {
            const Block x(from[0] + i);
            const Block y(from[1] + i);
            const Block z(from[2] + i);
            const auto row = [&](const float* m) -> Block {
                return m[12] + m[0] * x + m[4] * y + m[8] * z;
            };
            const float* m = camera.matrix;
            const Block clip[4] = {row(m), row(m + 1), row(m + 2), row(m + 3)};
            const Block inv_w = clip[3].inverse();
            for (int axis = 0; axis < 2; ++axis) {
                Block::Map(to[axis] + i) =
                    clip[axis] * inv_w * camera.scale[axis] + camera.offset[axis];
            }
            Block::Map(to[2] + i) = clip[2] * inv_w;
            if constexpr (!std::is_void_v<Flag>) {
                classify_block(clip, flags + i);
            }
        }
        if constexpr (!std::is_void_v<Flag>) {
            flags += i;
        }
        project_each<in, out>(EigenMath(camera), from[0] + i, from[1] + i, from[2] + i, to[0] + i,
                              to[1] + i, to[2] + i, flags, count - i);
    }

    // Eigen does not vectorise comparisons, so this is left to the compiler.
    static void classify_block(const Block (&clip)[4], std::uint8_t* flags) {
        std::uint32_t wide[lanes];
        for (Eigen::Index i = 0; i < clip[0].size(); ++i) {
            wide[i] = classify(clip[0][i], clip[1][i], clip[2][i], clip[3][i]);
        }
        std::copy_n(wide, lanes, flags);
    }
};

const PeerFamily eigen_peers([](const Registry& registry) {
    add_every_projection<BlockLoop>(registry, "Eigen");
    add_interleaved_projections<EigenMath>(registry, "Eigen");
});

} // namespace
} // namespace bench
