#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
#include "kernels/transform/table.hpp"
#include "ops/skin/morph_stage.hpp"
#include "ops/skin/skin_stage.hpp"
#include "ops/transform/tangent_signs.hpp"

namespace frusta {
namespace {

using namespace detail;

struct AttributeJob {
    Posed kind;
    const SkinnedAttribute* attribute;
};

using AttributeJobs = std::span<const AttributeJob>;

/// Whether the job is only to move packed positions to packed positions.
bool is_packed_job(const Options& options, AttributeJobs jobs) {
    if (jobs.size() != 1 || jobs[0].kind != Posed::positions) {
        return false;
    }
    const auto& [rest, out, morph] = *jobs[0].attribute;
    const LoadStage loader(options, rest);
    return targets_in_use(morph) == 0 && loader.is_interleaved_floats() && loader.stride() == 12 &&
           OutputLayout(options, {out.x, out.y, out.z}).is_packed();
}

/// Returns the end of `range` that it has left undone.
Range skin_packed_part(const SkinKernels& kernels, SkinStage& stage,
                       const SkinnedAttribute& positions, Range range) {
    constexpr std::size_t group = SkinKernels::packed_group;
    constexpr std::size_t slack = SkinKernels::packed_slack;
    const auto* in = static_cast<const float*>(positions.rest.internal_buffer().first[0]);
    while (range.count >= group + slack) {
        const std::size_t groups = (range.count - slack) / group * group;
        const std::size_t count = stage.is_direct() ? groups : std::min(groups, stage.block_size());
        const std::size_t done =
            kernels.skin_packed(stage.fetch({range.first, count}), in + 3 * range.first, count,
                                element(positions.out.x, range.first));
        if (done < count) {
            stage.normalize_weights();
        }
        range = {range.first + done, range.count - done};
    }
    return range;
}

void pose_block(const Options& options, const AttributeJob& job, const BlendedBlock& matrices,
                Range block) {
    MorphBlock<BlendedBlock::size> morphed;
    MorphBlock<BlendedBlock::size> room;
    const OutputArrays vertices = morphed.arrays();
    load_morphed(options, *job.attribute, block, vertices, room.arrays());
    kernels_for<SkinKernels>(options).pose(matrices, job.kind, vertices, block.count);
    if (job.kind != Posed::positions) {
        kernels_for<TransformKernels>(options).normalize(vertices, block.count);
    }
    const Points& out = job.attribute->out;
    OutputLayout(options, {out.x, out.y, out.z}).write(as_input(vertices), block);
}

void skin_range(const Options& options, const CheckedSkin& skin, AttributeJobs jobs,
                const TangentSigns& signs, Range range) {
    const auto& kernels = kernels_for<SkinKernels>(options);
    SkinStage stage(kernels, skin, range.count);
    if (stage.is_packed() && is_packed_job(options, jobs) && !signs.out.wanted()) {
        range = skin_packed_part(kernels, stage, *jobs[0].attribute, range);
    }
    for_each_piece(range, stage.block_size(), [&](Range block) {
        BlendedBlock matrices;
        while (!kernels.blend(stage.fetch(block), block.count, matrices)) {
            stage.normalize_weights();
        }
        for (const AttributeJob& job : jobs) {
            pose_block(options, job, matrices, block);
        }
        if (signs.out.wanted()) {
            float factors[BlendedBlock::size];
            kernels.pose(matrices, Posed::handedness, {factors, nullptr, nullptr, nullptr},
                         block.count);
            multiply_signs(signs, block, [&](std::size_t i) { return factors[i]; });
        }
    });
}

Result<void> skin_attributes(const Skin& skin, AttributeJobs jobs, const TangentSigns& signs,
                             const Options& options) {
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    const Result<CheckedSkin> checked = check_skin(*resolved, skin);
    const std::size_t count = skin.influences.size();
    FRUSTA_CHECK(checked, check_signs(signs, count));
    for (const AttributeJob& job : jobs) {
        FRUSTA_CHECK(check_attribute(*resolved, *job.attribute),
                     unless(job.attribute->rest.size() == count, Error::count_mismatch));
    }
    constexpr std::size_t work_each = 4;
    Tasks(options.parallel, count, work_each).for_each([&](Range range) {
        skin_range(*resolved, *checked, jobs, signs, range);
    });
    return {};
}

Result<void> skin_attribute(const Skin& skin, Posed kind, const SkinnedAttribute& attribute,
                            const Options& options) {
    const AttributeJob jobs[] = {{kind, &attribute}};
    return skin_attributes(skin, jobs, {}, options);
}

bool is_skipped(const SkinnedAttribute& attribute) {
    const auto& [rest, out, morph] = attribute;
    return rest.size() == 0 && rest.internal_buffer().fault == Error::none && !out.x.wanted() &&
           !out.y.wanted() && !out.z.wanted();
}

} // namespace

Result<void> skin_positions(const Skin& skin, const Positions& positions, const Points& out,
                            const Options& options) noexcept {
    return skin_attribute(skin, Posed::positions, {positions, out}, options);
}

Result<void> skin_normals(const Skin& skin, const Positions& normals, const Points& out,
                          const Options& options) noexcept {
    return skin_attribute(skin, Posed::normals, {normals, out}, options);
}

Result<void> skin_vertices(const Skin& skin, const SkinnedVertices& vertices,
                           const Options& options) noexcept {
    AttributeJob jobs[] = {{Posed::positions, &vertices.positions},
                           {Posed::normals, &vertices.normals},
                           {Posed::directions, &vertices.tangents}};
    const AttributeJob* end = std::remove_if(
        jobs, std::end(jobs), [](const AttributeJob& job) { return is_skipped(*job.attribute); });
    return skin_attributes(skin, {jobs, static_cast<std::size_t>(end - jobs)},
                           vertices.tangent_signs, options);
}

} // namespace frusta
