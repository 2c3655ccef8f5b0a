// Random arguments that the scenarios of several families need.
#pragma once

#include "kernels/harness.hpp"

namespace frusta::test {

ScreenPoints screen_outputs(Trial& trial, std::size_t size);
Points point_outputs(Trial& trial, std::size_t size);

/// Affine, and near the identity.
Mat4 random_model(Random& random);

/// In any layout. Some are zero, and some 4 by 4 ones are not affine.
ModelMatrices random_models(Trial& trial, std::size_t count);

/// Mostly proper boxes. Otherwise any two sets of positions, which the kernels must survive.
Boxes random_boxes(Trial& trial, bool with_doubles);

/// An output with exactly the room needed, or with room for the worst case.
template <class T>
std::span<T> room_for(Trial& trial, std::size_t exact, std::size_t worst_case) {
    const std::size_t room = trial.random.pick({exact, worst_case});
    trial.record(exact);
    return {trial.output<T>(room).data(), room};
}

} // namespace frusta::test
