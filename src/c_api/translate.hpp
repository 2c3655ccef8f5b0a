// C values to C++ ones and back. Only what C++ types rule out is checked here: null pointers to
// arguments, and struct sizes. The C++ call checks the rest.
#pragma once

#include "base/checks.hpp"

#include <frusta/allocator.hpp>
#include <frusta/frusta.h>
#include <frusta/objects.hpp>
#include <frusta/pinhole.hpp>
#include <frusta/plane.hpp>
#include <frusta/unprojector.hpp>
#include <frusta/visible.hpp>

#include <type_traits>

namespace frusta::c_api {

using namespace detail;

template <class Sized>
Error check_sized(const Sized* sized) noexcept {
    if (sized == nullptr) {
        return Error::null_pointer;
    }
    return sized->struct_size == sizeof(Sized) ? Error::none : Error::invalid_struct_size;
}

/// Of two members that are alternatives.
inline Error check_one_of(const void* first, const void* second) noexcept {
    return first_error(unless(first != nullptr || second != nullptr, Error::null_pointer),
                       unless(first == nullptr || second == nullptr, Error::ambiguous_argument));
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

/// From a `frusta_floats` or the like.
template <class Array>
auto strided(const Array& array, std::size_t count) noexcept {
    return strided(array.first, count, array.stride_bytes);
}

/// For an output of an enumeration whose values are bytes.
template <class Enum>
Strided<Enum> strided_as(frusta_bytes array, std::size_t count) noexcept {
    static_assert(sizeof(Enum) == 1);
    return strided(reinterpret_cast<Enum*>(array.first), count, array.stride_bytes);
}

template <class T>
Result<T*> non_null(T* pointer) noexcept {
    FRUSTA_CHECK(unless(pointer != nullptr, Error::null_pointer));
    return pointer;
}

template <class T>
Result<std::span<T>> span_of(T* first, std::size_t count) noexcept {
    FRUSTA_CHECK(unless(first != nullptr || count == 0, Error::null_pointer));
    return std::span<T>(first, count);
}

/// Made for one call, and lends itself to it as a PieceReceiver.
struct ReceiverFromC {
    frusta_piece_receiver receiver;

    bool operator()(std::size_t count) const {
        return receiver.receive(receiver.context, count) != 0;
    }
};

/// `type` is one of FRUSTA_INDICES_...
Result<Indices> read_indices(std::uint32_t type, const void* first, std::size_t count) noexcept;

Vec3 from_c(const frusta_vec3& vector) noexcept;
Result<ReceiverFromC> from_c(frusta_piece_receiver receiver) noexcept;
Result<Mat4> from_c(const frusta_mat4* matrix) noexcept;
Result<Conventions> from_c(const frusta_conventions* conventions) noexcept;
Result<Viewport> from_c(const frusta_viewport* viewport) noexcept;
Result<Options> from_c(const frusta_options* options) noexcept;
Result<Allocator> from_c(const frusta_allocator* allocator) noexcept;
Result<Positions> from_c(const frusta_positions* positions) noexcept;
Result<Boxes> from_c(const frusta_boxes* boxes) noexcept;
Result<Spheres> from_c(const frusta_spheres* spheres) noexcept;
Result<ModelMatrices> from_c(const frusta_model_matrices* models) noexcept;
Result<Objects> from_c(const frusta_objects* objects) noexcept;
Result<PinholeLens> from_c(const frusta_pinhole_lens* lens) noexcept;
Result<OpenCvPose> from_c(const frusta_opencv_pose* pose) noexcept;
Result<Points> from_c(const frusta_points* out) noexcept;
Result<DoublePoints> from_c(const frusta_double_points* out) noexcept;
Result<ClipPoints> from_c(const frusta_clip_points* out) noexcept;
Result<ScreenPoints> from_c(const frusta_screen_points* out) noexcept;
Result<VisiblePoints> from_c(const frusta_visible_points* out) noexcept;

frusta_vec3 to_c(const Vec3& vector) noexcept;
frusta_mat4 to_c(const Mat4& matrix) noexcept;
frusta_box to_c(const Box& box) noexcept;
frusta_plane to_c(const Plane& plane) noexcept;
frusta_conventions to_c(const Conventions& conventions) noexcept;
frusta_viewport to_c(const Viewport& viewport) noexcept;
frusta_options to_c(const Options& options) noexcept;
frusta_pinhole_lens to_c(const PinholeLens& lens) noexcept;
frusta_opencv_pose to_c(const OpenCvPose& pose) noexcept;
frusta_ray to_c(const Ray& ray) noexcept;
frusta_summary to_c(Summary summary) noexcept;

template <class Enum>
requires std::is_enum_v<Enum> std::uint32_t to_c(Enum value)
noexcept {
    return static_cast<std::uint32_t>(value);
}

} // namespace frusta::c_api
