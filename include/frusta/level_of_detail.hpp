// How large and how near bounds are: for choosing a level of detail, dropping specks, and sorting.
#pragma once

#include <frusta/objects.hpp>
#include <frusta/pieces.hpp>
#include <frusta/projector.hpp>

namespace frusta {

/// The diameter in pixels that each sphere has when the camera looks straight at it. It depends on
/// the sphere's distance from the eye and not on its direction, so it stays the same as the camera
/// turns. Boxes and objects are measured by the sphere around them, and so is a sphere that
/// `with_model` stretches.
///
/// A sphere that holds the eye, or is not finite, has an infinite size. A matrix with neither an
/// eye nor a direction of view is `Error::singular_matrix`.
FRUSTA_API Result<void> screen_sizes(const Projector& projector, const Spheres& spheres,
                                     const Strided<float>& pixels) noexcept;
FRUSTA_API Result<void> screen_sizes(const Projector& projector, const Boxes& boxes,
                                     const Strided<float>& pixels) noexcept;
FRUSTA_API Result<void> screen_sizes(const Projector& projector, const Objects& objects,
                                     const Strided<float>& pixels) noexcept;

/// Of the indices that culling against the projector's frustum keeps, those whose size on screen is
/// at least `least_pixels`. It needs room as `Frustum::cull` does. A least size that is negative or
/// not finite is `Error::invalid_size`.
FRUSTA_API Result<std::size_t> cull_by_size(const Projector& projector, const Spheres& spheres,
                                            double least_pixels,
                                            std::span<std::uint32_t> kept) noexcept;
FRUSTA_API Result<std::size_t> cull_by_size(const Projector& projector, const Boxes& boxes,
                                            double least_pixels,
                                            std::span<std::uint32_t> kept) noexcept;
FRUSTA_API Result<std::size_t> cull_by_size(const Projector& projector, const Objects& objects,
                                            double least_pixels,
                                            std::span<std::uint32_t> kept) noexcept;

/// The same indices, in pieces of the size of `kept`.
FRUSTA_API Result<std::size_t> cull_by_size_in_pieces(const Projector& projector,
                                                      const Spheres& spheres, double least_pixels,
                                                      std::span<std::uint32_t> kept,
                                                      const PieceReceiver& receiver) noexcept;
FRUSTA_API Result<std::size_t> cull_by_size_in_pieces(const Projector& projector,
                                                      const Boxes& boxes, double least_pixels,
                                                      std::span<std::uint32_t> kept,
                                                      const PieceReceiver& receiver) noexcept;
FRUSTA_API Result<std::size_t> cull_by_size_in_pieces(const Projector& projector,
                                                      const Objects& objects, double least_pixels,
                                                      std::span<std::uint32_t> kept,
                                                      const PieceReceiver& receiver) noexcept;

/// The exact room that `cull_by_size` needs.
FRUSTA_API Result<std::size_t> count_kept_by_size(const Projector& projector,
                                                  const Spheres& spheres,
                                                  double least_pixels) noexcept;
FRUSTA_API Result<std::size_t> count_kept_by_size(const Projector& projector, const Boxes& boxes,
                                                  double least_pixels) noexcept;
FRUSTA_API Result<std::size_t> count_kept_by_size(const Projector& projector,
                                                  const Objects& objects,
                                                  double least_pixels) noexcept;

/// The least clip w of any point of each bound. Under a perspective lens that is its distance along
/// the view, negative behind the eye; under a parallel one, w is 1 everywhere. It is never NaN, so
/// it is safe to sort by: a bound that is not finite gets minus infinity.
FRUSTA_API Result<void> nearest_w(const Projector& projector, const Spheres& spheres,
                                  const Strided<float>& out) noexcept;
FRUSTA_API Result<void> nearest_w(const Projector& projector, const Boxes& boxes,
                                  const Strided<float>& out) noexcept;
FRUSTA_API Result<void> nearest_w(const Projector& projector, const Objects& objects,
                                  const Strided<float>& out) noexcept;

} // namespace frusta
