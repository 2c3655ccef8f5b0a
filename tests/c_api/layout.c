/* The binary interface on 64-bit systems. Nothing here may change. */
#include "check.h"

#define CHECK_LAYOUT(type, last_member, offset, size)                                              \
    CHECK(offsetof(frusta_##type, last_member) == (offset) && sizeof(frusta_##type) == (size))

void test_layout(void) {
    if (sizeof(void*) != 8) {
        return;
    }
    CHECK_LAYOUT(allocator, context, 24, 32);
    CHECK_LAYOUT(basis, look, 72, 96);
    CHECK_LAYOUT(box, max_corner, 24, 48);
    CHECK_LAYOUT(box_arrays, max_z, 96, 112);
    CHECK_LAYOUT(boxes, max_corners, 16, 24);
    CHECK_LAYOUT(bytes, stride_bytes, 8, 16);
    CHECK_LAYOUT(camera_ref, calibrated, 8, 16);
    CHECK_LAYOUT(clip_points, w, 64, 80);
    CHECK_LAYOUT(cloud_ref, baked, 8, 16);
    CHECK_LAYOUT(const_floats, stride_bytes, 8, 16);
    CHECK_LAYOUT(conventions, window_y, 20, 24);
    CHECK_LAYOUT(corner_arrays, weights, 64, 112);
    CHECK_LAYOUT(cursor, radius, 24, 32);
    CHECK_LAYOUT(depth_points, index, 64, 80);
    CHECK_LAYOUT(dequantization, offset, 12, 24);
    CHECK_LAYOUT(distortion, coefficients, 16, 128);
    CHECK_LAYOUT(double_depth_points, index, 64, 80);
    CHECK_LAYOUT(double_points, z, 48, 64);
    CHECK_LAYOUT(doubles, stride_bytes, 8, 16);
    CHECK_LAYOUT(draw_options, max_size_in_pixels, 40, 48);
    CHECK_LAYOUT(draw_triangle_options, first_index, 16, 24);
    CHECK_LAYOUT(draw_records, summaries, 32, 48);
    CHECK_LAYOUT(draws, index_count, 72, 80);
    CHECK_LAYOUT(floats, stride_bytes, 8, 16);
    CHECK_LAYOUT(framing, orthographic, 160, 288);
    CHECK_LAYOUT(hidden_options, radius, 24, 32);
    CHECK_LAYOUT(image_rows, empty_depth, 56, 64);
    CHECK_LAYOUT(image_turn, yy, 24, 32);
    CHECK_LAYOUT(influence_attribute, format, 16, 24);
    CHECK_LAYOUT(influences, weights, 48, 72);
    CHECK_LAYOUT(int32s, stride_bytes, 8, 16);
    CHECK_LAYOUT(lasso, corner_count, 16, 24);
    CHECK_LAYOUT(lens_check, found, 16, 40);
    CHECK_LAYOUT(mapped_pixels, y, 32, 48);
    CHECK_LAYOUT(mat4, values, 0, 128);
    CHECK_LAYOUT(mesh, primitive_restart, 48, 56);
    CHECK_LAYOUT(meshlets, cone_cutoffs, 24, 40);
    CHECK_LAYOUT(model_matrices, stride_bytes, 24, 32);
    CHECK_LAYOUT(model_matrices_subset, index_count, 48, 56);
    CHECK_LAYOUT(morph, weight_count, 24, 32);
    CHECK_LAYOUT(objects, models, 24, 32);
    CHECK_LAYOUT(objects_subset, index_count, 48, 56);
    CHECK_LAYOUT(opencv_pose, translation, 72, 96);
    CHECK_LAYOUT(options, workers, 32, 40);
    CHECK_LAYOUT(picked_point, depth, 16, 20);
    CHECK_LAYOUT(piece_receiver, context, 8, 16);
    CHECK_LAYOUT(pinhole_lens, z_far, 72, 80);
    CHECK_LAYOUT(pixel_list, y, 32, 48);
    CHECK_LAYOUT(pixels, offset, 48, 64);
    CHECK_LAYOUT(plane, offset, 24, 32);
    CHECK_LAYOUT(points, z, 48, 64);
    CHECK_LAYOUT(positions, survey_scale, 80, 88);
    CHECK_LAYOUT(projection_matrix, z_far, 128, 136);
    CHECK_LAYOUT(ray, length, 48, 56);
    CHECK_LAYOUT(scratch, count, 8, 16);
    CHECK_LAYOUT(screen_area, y1, 24, 32);
    CHECK_LAYOUT(screen_line, source, 56, 60);
    CHECK_LAYOUT(screen_marker, at_edge, 16, 20);
    CHECK_LAYOUT(screen_point, flags, 16, 20);
    CHECK_LAYOUT(screen_points, flags, 80, 96);
    CHECK_LAYOUT(screen_rects, flags, 96, 112);
    CHECK_LAYOUT(screen_triangle, front_facing, 88, 92);
    CHECK_LAYOUT(screen_vertex, weights, 16, 28);
    CHECK_LAYOUT(register_options, first_index, 16, 24);
    CHECK_LAYOUT(rolling_shutter, center_time, 72, 80);
    CHECK_LAYOUT(sensor_depth, scale, 40, 48);
    CHECK_LAYOUT(skin, more_influences, 24, 32);
    CHECK_LAYOUT(skin_extras, last_weight_implied, 20, 24);
    CHECK_LAYOUT(skinned_attribute, morph, 16, 24);
    CHECK_LAYOUT(skinned_vertices, tangents, 56, 80);
    CHECK_LAYOUT(snapped_points, out_of_range, 48, 64);
    CHECK_LAYOUT(sort_options, margin, 8, 16);
    CHECK_LAYOUT(sort_scratch, count, 8, 16);
    CHECK_LAYOUT(sphere_arrays, radius, 64, 80);
    CHECK_LAYOUT(spheres, radius_stride_bytes, 24, 32);
    CHECK_LAYOUT(spherical_image, z_far, 64, 72);
    CHECK_LAYOUT(summaries, stride_bytes, 8, 16);
    CHECK_LAYOUT(summary, all, 1, 2);
    CHECK_LAYOUT(survey_scale, offset, 24, 48);
    CHECK_LAYOUT(tangent_signs, out, 32, 48);
    CHECK_LAYOUT(triangle_arrays, source_vertices, 384, 432);
    CHECK_LAYOUT(triangle_options, guard_band, 16, 24);
    CHECK_LAYOUT(triangle_sort_options, front, 12, 16);
    CHECK_LAYOUT(uint32s, stride_bytes, 8, 16);
    CHECK_LAYOUT(vec3, z, 16, 24);
    CHECK_LAYOUT(viewport, max_depth, 48, 56);
    CHECK_LAYOUT(visible_points, index, 80, 96);
    CHECK_LAYOUT(weight_rows, row_stride_pixels, 144, 152);
}
