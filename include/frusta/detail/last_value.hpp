// Not part of the API.
#pragma once

namespace frusta::detail {

/// An enumeration's greatest value, which is stated beside its definition and nowhere else. They
/// have no gaps, so the library refuses exactly the values beyond it.
template <class Enum>
inline constexpr auto last_value = nullptr;

} // namespace frusta::detail
