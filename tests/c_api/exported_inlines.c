/* The inline functions as another language calls them: declared by hand, and found in the library.
 */
#define frusta_conventions_direct3d inline_direct3d
#define frusta_positions_packed inline_packed
#define frusta_viewport_sized inline_sized
#include "check.h"
#undef frusta_conventions_direct3d
#undef frusta_positions_packed
#undef frusta_viewport_sized

FRUSTA_C_API frusta_conventions frusta_conventions_direct3d(void);
FRUSTA_C_API frusta_positions frusta_positions_packed(const float* first, size_t count);
FRUSTA_C_API frusta_viewport frusta_viewport_sized(double width, double height);

void test_exported_inlines(void) {
    const float vertex[3] = {0};
    const frusta_conventions conventions = frusta_conventions_direct3d();
    const frusta_positions positions = frusta_positions_packed(vertex, 1);
    const frusta_viewport viewport = frusta_viewport_sized(3, 2);
    CHECK(conventions.struct_size == sizeof conventions &&
          conventions.handedness == FRUSTA_HANDEDNESS_LEFT);
    CHECK(positions.struct_size == sizeof positions && positions.x == vertex &&
          positions.count == 1 && positions.stride_bytes == 12);
    CHECK(viewport.struct_size == sizeof viewport && viewport.width == 3 && viewport.height == 2 &&
          viewport.max_depth == 1);
}
