#include "exec/output_layout.hpp"
#include "exec/tasks.hpp"
#include "ops/skin/morph_stage.hpp"

#include <cmath>

namespace frusta {
namespace detail {
namespace {

bool is_in_use(const Morph& morph, std::size_t target) {
    return morph.weights[target] != 0 && morph.targets[target].size() != 0;
}

/// The last vertex fills its line, so that spare lanes raise no exception that it would not.
void load_padded(const Options& options, const Positions& positions, Range block,
                 const OutputArrays& out) {
    LoadStage(options, positions).load(block, out);
    for (std::size_t i = block.count; i % floats_per_line != 0; ++i) {
        out.x[i] = out.x[i - 1];
        out.y[i] = out.y[i - 1];
        out.z[i] = out.z[i - 1];
    }
}

} // namespace

Error check_attribute(const Options& options, const SkinnedAttribute& attribute) noexcept {
    const auto& [rest, out, morph] = attribute;
    FRUSTA_CHECK(check_positions(options, rest), check_outputs(rest.size(), out.x, out.y, out.z),
                 check_span(morph.targets), check_span(morph.weights),
                 unless(morph.targets.size() == morph.weights.size(), Error::count_mismatch));
    for (std::size_t i = 0; i < morph.targets.size(); ++i) {
        const std::size_t size = morph.targets[i].size();
        FRUSTA_CHECK(check_positions(options, morph.targets[i]),
                     unless(size == rest.size() || size == 0, Error::count_mismatch),
                     unless(std::isfinite(morph.weights[i]), Error::non_finite_value));
    }
    return Error::none;
}

std::size_t targets_in_use(const Morph& morph) noexcept {
    std::size_t count = 0;
    for (std::size_t i = 0; i < morph.targets.size(); ++i) {
        count += is_in_use(morph, i) ? 1U : 0U;
    }
    return count;
}

void load_morphed(const Options& options, const SkinnedAttribute& attribute, Range block,
                  const OutputArrays& out, const OutputArrays& room) noexcept {
    load_padded(options, attribute.rest, block, out);
    const auto& [targets, weights] = attribute.morph;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (is_in_use(attribute.morph, i)) {
            load_padded(options, targets[i], block, room);
            kernels_for<SkinKernels>(options).add_target(out, room, weights[i], block.count);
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

    const Tasks tasks(options.parallel, rest.size(), 1 + targets_in_use(morph));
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
