#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
#include "kernels/transform/table.hpp"
#include "ops/skin/morph_stage.hpp"
#include "ops/skin/skin_stage.hpp"

namespace frusta {
namespace {

using namespace detail;

enum class AttributeKind { positions, normals, tangents };

struct AttributeJob {
    AttributeKind kind;
    const SkinnedAttribute* attribute;
};

using AttributeJobs = std::span<const AttributeJob>;

/// Whether the job is only to move packed positions to packed positions.
bool is_packed_job(const Options& options, AttributeJobs jobs) {
    if (jobs.size() != 1 || jobs[0].kind != AttributeKind::positions) {
        return false;
    }
    const auto& [rest, out, morph] = *jobs[0].attribute;
    const LoadStage loader(options, rest);
    return morph.targets.empty() && loader.is_interleaved_floats() && loader.stride() == 12 &&
           OutputLayout(options, {out.x, out.y, out.z}).is_packed();
}

/// Returns the end of `range` that it has left undone.
Range skin_packed_part(const SkinKernels& kernels, SkinStage& stage,
                       const SkinnedAttribute& positions, Range range) {
    constexpr std::size_t group = SkinKernels::packed_group;
    constexpr std::size_t slack = SkinKernels::packed_slack;
    const std::size_t count = range.count < slack ? 0 : (range.count - slack) / group * group;
    const auto* in = static_cast<const float*>(positions.rest.internal_buffer().first[0]);
    const std::size_t block_size = stage.is_direct() ? count : stage.block_size();
    for_each_piece({range.first, count}, block_size, [&](Range block) {
        kernels.skin_packed(stage.fetch(block), in + 3 * block.first, block.count,
                            element(positions.out.x, block.first));
    });
    return {range.first + count, range.count - count};
}

void pose_block(const Options& options, const AttributeJob& job, const BlendedBlock& matrices,
                Range block) {
    const auto& kernels = kernels_for<SkinKernels>(options);
    MorphBlock<BlendedBlock::size> morphed;
    MorphBlock<BlendedBlock::size> room;
    const OutputArrays vertices = morphed.arrays();
    load_morphed(options, *job.attribute, block, vertices, room.arrays());
    if (job.kind == AttributeKind::positions) {
        kernels.pose_positions(matrices, as_input(vertices), block.count, vertices);
    } else {
        const PoseKernel pose =
            job.kind == AttributeKind::normals ? kernels.pose_normals : kernels.pose_directions;
        pose(matrices, as_input(vertices), block.count, vertices);
        kernels_for<TransformKernels>(options).normalize(vertices, block.count);
    }
    const Points& out = job.attribute->out;
    OutputLayout(options, {out.x, out.y, out.z}).write(as_input(vertices), block);
}

void skin_range(const Options& options, const Skin& skin, AttributeJobs jobs, Range range) {
    const auto& kernels = kernels_for<SkinKernels>(options);
    SkinStage stage(kernels, skin, range.count);
    if (stage.is_packed() && is_packed_job(options, jobs)) {
        range = skin_packed_part(kernels, stage, *jobs[0].attribute, range);
    }
    for_each_piece(range, stage.block_size(), [&](Range block) {
        BlendedBlock matrices;
        kernels.blend(stage.fetch(block), block.count, matrices);
        for (const AttributeJob& job : jobs) {
            pose_block(options, job, matrices, block);
        }
    });
}

Result<void> skin_attributes(const Skin& skin, AttributeJobs jobs, const Options& options) {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    FRUSTA_CHECK(check_skin(*resolved, skin));
    const std::size_t count = skin.influences.size();
    for (const AttributeJob& job : jobs) {
        FRUSTA_CHECK(check_attribute(*resolved, *job.attribute),
                     unless(job.attribute->rest.size() == count, Error::count_mismatch));
    }
    constexpr std::size_t work_each = 4;
    Tasks(options.parallel, count, work_each).for_each([&](Range range) {
        skin_range(*resolved, skin, jobs, range);
    });
    return {};
}

Result<void> skin_attribute(const Skin& skin, AttributeKind kind, const SkinnedAttribute& attribute,
                            const Options& options) {
    const AttributeJob jobs[] = {{kind, &attribute}};
    return skin_attributes(skin, jobs, options);
}

bool is_skipped(const SkinnedAttribute& attribute) {
    const auto& [rest, out, morph] = attribute;
    return rest.size() == 0 && rest.internal_buffer().fault == Error::none && !out.x.wanted() &&
           !out.y.wanted() && !out.z.wanted();
}

} // namespace

Result<void> skin_positions(const Skin& skin, const Positions& positions, const Points& out,
                            const Options& options) noexcept {
    return skin_attribute(skin, AttributeKind::positions, {positions, out}, options);
}

Result<void> skin_normals(const Skin& skin, const Positions& normals, const Points& out,
                          const Options& options) noexcept {
    return skin_attribute(skin, AttributeKind::normals, {normals, out}, options);
}

Result<void> skin_vertices(const Skin& skin, const SkinnedVertices& vertices,
                           const Options& options) noexcept {
    AttributeJob jobs[] = {{AttributeKind::positions, &vertices.positions},
                           {AttributeKind::normals, &vertices.normals},
                           {AttributeKind::tangents, &vertices.tangents}};
    const AttributeJob* end = std::remove_if(
        jobs, std::end(jobs), [](const AttributeJob& job) { return is_skipped(*job.attribute); });
    return skin_attributes(skin, {jobs, static_cast<std::size_t>(end - jobs)}, options);
}

} // namespace frusta
