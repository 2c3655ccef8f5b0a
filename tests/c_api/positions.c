/* Survey coordinates, subsets and slices. */
#include "check.h"

static const float row[9] = {1, 0, 2, 2, 0, 4, 3, 0, 6};

static int spans(const frusta_positions* positions, double min_x, double max_x) {
    frusta_box box;
    return frusta_bounds_of(positions, NULL, &box) == FRUSTA_ERROR_NONE &&
           box.min_corner.x == min_x && box.max_corner.x == max_x;
}

static void survey(const scene* s) {
    const int32_t records[8] = {2, 4, 6, -1, 10, 20, 30, -1};
    const frusta_survey_scale scale = {{0.25, 0.5, 1}, {5e9, 0, 1}};
    frusta_positions in = {.struct_size = sizeof in,
                           .format = FRUSTA_FORMAT_SURVEY32,
                           .count = 2,
                           .x = records,
                           .stride_bytes = 16,
                           .survey_scale = &scale};
    frusta_box box;
    float x[2] = {7};
    const frusta_screen_points out = {.struct_size = sizeof out, .count = 2, .x.first = x};
    CHECK_OK(frusta_bounds_of(&in, NULL, &box));
    CHECK(is_at(box.min_corner, 5e9 + 0.5, 2, 7) && is_at(box.max_corner, 5e9 + 2.5, 10, 31));
    in.format = FRUSTA_FORMAT_FLOAT32; /* The scale would be ignored. */
    CHECK_ERROR(frusta_project(s->projector, &in, &out, NULL), UNSUPPORTED_FORMAT);
    CHECK(x[0] == 7);
}

static void subsets_and_slices(void) {
    const uint8_t indices[3] = {2, 0, 1};
    frusta_positions in = frusta_positions_packed(row, 3);
    frusta_positions part = {.struct_size = sizeof part};
    CHECK_OK(frusta_positions_slice(&in, 1, 2, &part));
    CHECK(part.x == row + 3 && part.count == 2 && spans(&part, 2, 3));
    CHECK_ERROR(frusta_positions_slice(&in, 2, 2, &part), SLICE_OUT_OF_RANGE);
    CHECK(part.x == row + 3);

    part = frusta_positions_planar(row, row + 3, row + 6, 3);
    CHECK_OK(frusta_positions_slice(&part, 2, 1, &part));
    CHECK(part.x == row + 2 && part.y == row + 5 && part.z == row + 8 && part.count == 1);

    in.index_type = FRUSTA_INDICES_UINT8;
    in.indices = indices;
    in.index_count = 3;
    CHECK_OK(frusta_positions_slice(&in, 1, 2, &part));
    CHECK(part.count == 3 && part.index_count == 2 && spans(&part, 1, 2));
}

void test_positions(const scene* s) {
    survey(s);
    subsets_and_slices();
}
