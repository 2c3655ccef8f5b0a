#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
#include "ops/skin/morph_stage.hpp"

#include <cmath>

namespace frusta {
namespace detail {

Error check_attribute(const Options& options, const SkinnedAttribute& attribute) noexcept {
    const auto& [rest, out, morph] = attribute;
    FRUSTA_CHECK(check_positions(options, rest), check_outputs(rest.size(), out.x, out.y, out.z),
                 check_span(morph.targets), check_span(morph.weights),
                 unless(morph.targets.size() == morph.weights.size(), Error::count_mismatch));
    for (std::size_t i = 0; i < morph.targets.size(); ++i) {
        FRUSTA_CHECK(check_positions(options, morph.targets[i]),
                     unless(morph.targets[i].size() == rest.size(), Error::count_mismatch),
                     unless(std::isfinite(morph.weights[i]), Error::non_finite_value));
    }
    return Error::none;
}

void load_morphed(const Options& options, const SkinnedAttribute& attribute, Range block,
                  const OutputArrays& out, const OutputArrays& room) noexcept {
    LoadStage(options, attribute.rest).load(block, out);
    const auto& [targets, weights] = attribute.morph;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (weights[i] != 0) {
            LoadStage(options, targets[i]).load(block, room);
            kernels_for<SkinKernels>(options).add_target(as_input(out), as_input(room), weights[i],
                                                         block.count, out);
        }
    }
}

} // namespace detail

Result<void> apply_morph(const Morph& morph, const Positions& rest, const Points& out,
                         const Options& options) noexcept {
    using namespace detail;
    const Result<Options> resolved = resolve(options);
    FRUSTA_CHECK(resolved);
    const SkinnedAttribute attribute = {rest, out, morph};
    FRUSTA_CHECK(check_attribute(*resolved, attribute));

    const auto in_use = std::ranges::count_if(morph.weights, [](float w) { return w != 0; });
    const Tasks tasks(options.parallel, rest.size(), 1 + static_cast<std::size_t>(in_use));
    tasks.for_each([&](Range range) {
        const OutputLayout layout(*resolved, {out.x, out.y, out.z});
        MorphBlock<block_size> morphed;
        MorphBlock<block_size> room;
        for_each_piece(range, block_size, [&](Range block) {
            load_morphed(*resolved, attribute, block, morphed.arrays(), room.arrays());
            layout.write(as_input(morphed.arrays()), block);
        });
    });
    return {};
}

} // namespace frusta
