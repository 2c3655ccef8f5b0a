// One mesh under many model matrices, in one call.
#pragma once

#include <frusta/model_matrices.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// Vertex v of instance i goes to element `i * mesh.size() + v` of `out`, with the bits that
/// `projector.with_model(models[i])` gives it. `out` must not overlap the inputs. Under a matrix
/// that is not finite every vertex is `flag::invalid`, and the other instances are as they would
/// be.
///
/// `summaries`, if wanted, has one element for each instance, and needs no `out.flags`: to find
/// the instances in view, leave `out` empty. The result covers all instances, and is
/// `Summary::unknown()` if neither flags nor summaries are wanted.
FRUSTA_API Result<Summary> project_instances(const Projector& projector, const Positions& mesh,
                                             const ModelMatrices& models, const ScreenPoints& out,
                                             const Strided<Summary>& summaries = {}) noexcept;

} // namespace frusta
