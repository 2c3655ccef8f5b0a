#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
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

/// One attribute's way to the kernel and back: where it lies, or through a block on the stack.
class AttributeStage {
public:
    void open(const AttributeJob& job) {
        const auto& [rest, out, morph] = *job.attribute;
        const Buffer& in = rest.internal_buffer();
        const bool reads_triples = in.format == Format::float32 && !in.is_subset &&
                                   in.layout == Layout::interleaved &&
                                   (morph.targets.empty() || targets_in_use(morph) == 0);
        const bool writes_triples =
            outputs_of(output_of(out.x), output_of(out.y), output_of(out.z), {}, {}).adjacent == 3;
        auto* staged = reinterpret_cast<std::byte*>(staged_.columns);
        attribute_ = job.attribute;
        all_ = {job.kind,
                reads_triples ? Interleaved{static_cast<const std::byte*>(in.first[0]), in.stride}
                              : Interleaved{staged, staged_stride},
                writes_triples ? output_of(out.x) : AnyOutput{staged, staged_stride}};
    }

    bool is_staged() const { return stages_input() || stages_output(); }

    PosedAttribute fetch(const Options& options, Range block) {
        PosedAttribute part = all_;
        if (stages_input()) {
            MorphBlock<skin_block> room;
            load_morphed(options, *attribute_, block, staged_.arrays(), room.arrays());
        } else {
            part.in.first += block.first * part.in.stride;
        }
        part.out.first += stages_output() ? 0 : block.first * part.out.stride;
        return part;
    }

    void deliver(const Options& options, Range block) {
        if (stages_output()) {
            const Points& out = attribute_->out;
            OutputLayout(options, {out.x, out.y, out.z}).write(as_input(staged_.arrays()), block);
        }
    }

private:
    bool stages_input() const { return all_.in.stride == staged_stride; }
    bool stages_output() const { return all_.out.stride == staged_stride; }

    const SkinnedAttribute* attribute_;
    PosedAttribute all_;
    MorphBlock<skin_block> staged_;
};

void skin_range(const Options& options, const CheckedSkin& skin, AttributeJobs jobs,
                const TangentSigns& signs, Range range) {
    const auto& kernels = kernels_for<SkinKernels>(options);
    SkinStage stage(skin, range.count);
    const std::size_t attributes = jobs.size();
    AttributeStage stages[3];
    float handedness[skin_block];
    PosedAttributes posed;
    posed.count = attributes;
    posed.handedness = signs.out.wanted() ? handedness : nullptr;
    bool staged = signs.out.wanted();
    for (std::size_t i = 0; i < attributes; ++i) {
        stages[i].open(jobs[i]);
        staged |= stages[i].is_staged();
    }

    while (range.count != 0) {
        Range block = {
            range.first,
            std::min(stage.block_size(), staged ? std::min(range.count, skin_block) : range.count)};
        for (std::size_t i = 0; i < attributes; ++i) {
            posed.of[i] = stages[i].fetch(options, block);
        }
        InfluenceBlock influences(kernels, *skin.influences, block);
        const std::size_t done = kernels.skin(stage.fetch(influences), posed, block.count);
        if (done < block.count) {
            stage.moderate_weights();
        }
        block = range.take(done);
        for (std::size_t i = 0; done != 0 && i < attributes; ++i) {
            stages[i].deliver(options, block);
        }
        if (signs.out.wanted()) {
            multiply_signs(signs, block, [&](std::size_t i) { return handedness[i]; });
        }
    }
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
    const Posed normals = vertices.normals_as_directions ? Posed::directions : Posed::normals;
    AttributeJob jobs[] = {{Posed::positions, &vertices.positions},
                           {normals, &vertices.normals},
                           {Posed::directions, &vertices.tangents}};
    const AttributeJob* end = std::remove_if(
        jobs, std::end(jobs), [](const AttributeJob& job) { return is_skipped(*job.attribute); });
    return skin_attributes(skin, {jobs, static_cast<std::size_t>(end - jobs)},
                           vertices.tangent_signs, options);
}

} // namespace frusta
