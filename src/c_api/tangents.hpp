// The signs of tangents, which transforming and skinning both take.
#pragma once

#include "c_api/translate.hpp"

#include <frusta/tangents.hpp>

namespace frusta::c_api {

inline Result<TangentSigns> read_signs(const frusta_tangent_signs* signs) noexcept {
    FRUSTA_CHECK(check_sized(signs));
    const auto rest = strided(signs->rest, signs->count);
    return TangentSigns{rest.data() != nullptr ? rest : Strided<const float>(),
                        strided(signs->out, signs->count)};
}

} // namespace frusta::c_api
