/* The binary interface of version 1.0 on 64-bit systems. A sized struct may grow past its size
 * here, once the library accepts both; nothing else here may change. */
#include "check.h"

#define CHECK_LAYOUT(type, last_member, offset, size)                                              \
    CHECK(offsetof(frusta_##type, last_member) == (offset) && sizeof(frusta_##type) == (size))

void test_layout(void) {
    if (sizeof(void*) != 8) {
        return;
    }
    CHECK_LAYOUT(allocator, context, 24, 32);
    CHECK_LAYOUT(basis, look, 72, 96);
    CHECK_LAYOUT(boxes, max_corners, 16, 24);
    CHECK_LAYOUT(bytes, stride_bytes, 8, 16);
    CHECK_LAYOUT(clip_points, w, 64, 80);
    CHECK_LAYOUT(conventions, window_y, 20, 24);
    CHECK_LAYOUT(dequantization, offset, 12, 24);
    CHECK_LAYOUT(floats, stride_bytes, 8, 16);
    CHECK_LAYOUT(framing, orthographic, 160, 288);
    CHECK_LAYOUT(mat4, values, 0, 128);
    CHECK_LAYOUT(options, workers, 32, 40);
    CHECK_LAYOUT(pinhole_lens, z_far, 72, 80);
    CHECK_LAYOUT(points, z, 48, 64);
    CHECK_LAYOUT(positions, index_count, 72, 80);
    CHECK_LAYOUT(ray, length, 48, 56);
    CHECK_LAYOUT(screen_points, flags, 80, 96);
    CHECK_LAYOUT(spheres, radius_stride_bytes, 24, 32);
    CHECK_LAYOUT(summary, all, 1, 2);
    CHECK_LAYOUT(uint32s, stride_bytes, 8, 16);
    CHECK_LAYOUT(vec3, z, 16, 24);
    CHECK_LAYOUT(viewport, max_depth, 48, 56);
    CHECK_LAYOUT(visible_points, index, 80, 96);
}
