// C values to C++ ones and back. Only what C++ types rule out is checked here: null pointers to
// arguments, and struct sizes. The C++ call checks the rest.
#pragma once

#include "base/checks.hpp"

#include <frusta/allocator.hpp>
#include <frusta/bounds.hpp>
#include <frusta/frusta.h>
#include <frusta/unprojector.hpp>
#include <frusta/visible.hpp>

#include <type_traits>

namespace frusta::c_api {

using namespace detail;

/// Every sized struct has had one size so far. When one grows, its older sizes must be accepted
/// too, and the members that they lack read as zeros.
template <class Sized>
Error check_sized(const Sized* sized) noexcept {
    if (sized == nullptr) {
        return Error::null_pointer;
    }
    return sized->struct_size == sizeof(Sized) ? Error::none : Error::invalid_struct_size;
}

/// A number too wide for the enum must not wrap to a known value, which the C++ call would accept.
template <class Enum>
Enum saturated(std::uint32_t value) noexcept {
    static_assert(sizeof(Enum) == 1);
    return static_cast<Enum>(value < 0xFF ? value : 0xFF);
}

template <class T>
Strided<T> strided(T* first, std::size_t count, std::size_t stride_bytes) noexcept {
    return {first, count, stride_bytes == 0 ? sizeof(T) : stride_bytes};
}

Vec3 from_c(const frusta_vec3& vector) noexcept;
Result<Mat4> from_c(const frusta_mat4* matrix) noexcept;
Result<Conventions> from_c(const frusta_conventions* conventions) noexcept;
Result<Viewport> from_c(const frusta_viewport* viewport) noexcept;
Result<Options> from_c(const frusta_options* options) noexcept;
Result<Allocator> from_c(const frusta_allocator* allocator) noexcept;
Result<Positions> from_c(const frusta_positions* positions) noexcept;
Result<Boxes> from_c(const frusta_boxes* boxes) noexcept;
Result<Spheres> from_c(const frusta_spheres* spheres) noexcept;
Result<Points> from_c(const frusta_points* out) noexcept;
Result<ClipPoints> from_c(const frusta_clip_points* out) noexcept;
Result<ScreenPoints> from_c(const frusta_screen_points* out) noexcept;
Result<VisiblePoints> from_c(const frusta_visible_points* out) noexcept;

frusta_vec3 to_c(const Vec3& vector) noexcept;
frusta_mat4 to_c(const Mat4& matrix) noexcept;
frusta_ray to_c(const Ray& ray) noexcept;
frusta_summary to_c(Summary summary) noexcept;

template <class Enum>
requires std::is_enum_v<Enum> std::uint32_t to_c(Enum value)
noexcept {
    return static_cast<std::uint32_t>(value);
}

} // namespace frusta::c_api
