#include "check.h"

#include <string.h>

static const uint8_t right_classes[3] = {FRUSTA_CONTAINMENT_INSIDE, FRUSTA_CONTAINMENT_OUTSIDE,
                                         FRUSTA_CONTAINMENT_CROSSING};

static void culls_boxes(const frusta_frustum* frustum) {
    const float corners[18] = {-1, -1, 5, 1, 1, 6, 20, 0, 5, 21, 1, 6, 4, 0, 5, 8, 1, 6};
    const frusta_positions low = frusta_positions_interleaved(corners, 3, 24);
    const frusta_positions high = frusta_positions_interleaved(corners + 3, 3, 24);
    const frusta_boxes in = {sizeof in, &low, &high};
    uint8_t classes[3];
    uint32_t kept[2];
    size_t room = 0;
    size_t count = 0;
    CHECK_OK(frusta_classify_boxes(frustum, &in, (frusta_bytes){classes, 0}, 3));
    CHECK(memcmp(classes, right_classes, 3) == 0);
    CHECK_OK(frusta_count_kept_boxes(frustum, &in, &room));
    CHECK_OK(frusta_cull_boxes(frustum, &in, kept, 2, &count));
    CHECK(room == 2 && count == 2 && kept[0] == 0 && kept[1] == 2);
    CHECK_ERROR(frusta_cull_boxes(frustum, &in, kept, 1, &count), OUTPUT_TOO_SMALL);
    CHECK_ERROR(frusta_cull_boxes(frustum, &in, NULL, 2, &count), NULL_POINTER);
}

static void culls_spheres(const frusta_frustum* frustum) {
    const float values[12] = {0, 0, 9, 1, 0, 0, -9, 2, 0, 0, -9, 11};
    const frusta_positions centers = frusta_positions_interleaved(values, 3, 16);
    frusta_spheres in = {sizeof in, &centers, values + 3, 16};
    uint8_t classes[5];
    uint32_t kept[3];
    size_t room = 0;
    size_t count = 0;
    CHECK_OK(frusta_classify_spheres(frustum, &in, (frusta_bytes){classes, 2}, 3));
    CHECK(classes[0] == right_classes[0] && classes[2] == right_classes[1] &&
          classes[4] == right_classes[2]);
    CHECK_OK(frusta_count_kept_spheres(frustum, &in, &room));
    CHECK_OK(frusta_cull_spheres(frustum, &in, kept, 3, &count));
    CHECK(room == 2 && count == 2 && kept[0] == 0 && kept[1] == 2);
    in.radii = NULL;
    CHECK_ERROR(frusta_count_kept_spheres(frustum, &in, &room), NULL_POINTER);
}

void test_culling(const scene* s) {
    culls_boxes(s->frustum);
    culls_spheres(s->frustum);
}
