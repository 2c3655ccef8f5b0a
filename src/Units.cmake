# The library's translation units, from the list `sources`, which this rewrites.

# frusta_join(FOLDER NAME...): compiles those files as one, since a short file spends most of its
# time on headers. A static link takes a unit whole, so join only what programs use together.
# Like a precompiled header this hides a missing #include, and the same switch turns it off.
function(frusta_join folder first)
  if(CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  set(files ${first} ${ARGN})
  list(TRANSFORM files REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/\\0.cpp")
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/units/${folder}/${first}_unit.cpp)
  list(JOIN files "\"\n#include \"" includes)
  file(CONFIGURE OUTPUT ${unit} CONTENT "#include \"@includes@\"\n" @ONLY)
  list(REMOVE_ITEM sources ${files})
  set(sources ${sources} ${unit} PARENT_SCOPE)
endfunction()

frusta_join(math mat4 angle halfspaces mapping matrix_checks model view_geometry)
frusta_join(camera lenses apply_conventions basis look_at)
frusta_join(camera basis_camera lens_check orbit pinhole view_plane)
frusta_join(camera distortion ideal_plane lens_field lens_models lens_rings poses sphere_map)
frusta_join(exec tasks input_checks load_blocks load_stage output_layout streaming)
frusta_join(exec delivery compaction outlet spill)
frusta_join(store columns screen_store vertex_store)
frusta_join(store/baking bake blocks)
frusta_join(ops/calibrated camera motion)
frusta_join(ops/clouds cloud_view box_outline box_sight cloud_camera lens_footprints nearness)
frusta_join(ops/clouds draw plotter unhidden_blocks)
frusta_join(ops/clouds hidden occlusion)
frusta_join(ops/clouds select_in_lasso select_lasso_grid)
frusta_join(ops/culling culling_volume convex_volume)
frusta_join(ops/culling frustum viewpoint)
frusta_join(ops/culling screen_rects rect_projection)
frusta_join(ops/culling screen_sizes size_gauge)
frusta_join(ops/draws project_draws draw_job draw_list draw_shares instances)
frusta_join(ops/mesh triangles clipper exact_vertices lines mesh_triangles projected_mesh
  triangle_setup)
frusta_join(ops/order ruler distance_sort)
frusta_join(ops/raster draw_triangles canvas mesh_list moving_rays sorted_rays weights)
frusta_join(ops/raster painter cutting)
frusta_join(ops/register register_depth patch_plotter surface_tile)
frusta_join(ops/sight line_tracer camera_volume polylines solid solid_rects view_outline)
frusta_join(ops/skin skin checked_skin influence_rows morph skin_stage)
frusta_join(ops/transform transform tangents)
frusta_join(ops/unproject unprojector linear_depth)
frusta_join(c_api common basis_camera bounds_of cameras read_draws screen_store single_point
  translate translate_buffers vertex_store)
frusta_join(c_api transform instances pixels tangents unprojection visible)
frusta_join(c_api culling baked_boxes convex_volume level_of_detail meshlets objects screen_rects)
frusta_join(c_api calibrated_camera calibrated_rays depth_unprojector named_cameras)
frusta_join(c_api point_image baked_store depth_order draw_triangles selection)

# Outside the kernels, -O3 makes a third more code than -O2, and only these gain from it. GCC takes
# its limits of inlining from the precompiled header, so the target has -O2 and these the exception.
# Xcode takes no source option that depends on the configuration, so it has none of this.
set(busy_names c_api/projection "exec/[a-z_]+" "store/baking/(bake|blocks|box_order)"
  "ops/(clouds|draws|order|project|register|skin|transform|unproject)/[a-z_]+"
  "ops/mesh/(assembly|triangles|clipper|projected_mesh|mesh_triangles|triangle_setup)"
  "ops/raster/(painter|cutting)" "ops/calibrated/depth_unprojector")
list(JOIN busy_names | busy_pattern)
set(busy_sources ${sources})
list(FILTER busy_sources INCLUDE REGEX "/(${busy_pattern})(_unit)?\\.cpp$")
if(CMAKE_BUILD_TYPE STREQUAL "Release" AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3"
    AND NOT CMAKE_CONFIGURATION_TYPES)
  set(frusta_optimisation -O2)
  set_source_files_properties(${busy_sources} PROPERTIES COMPILE_OPTIONS -O3)
endif()
