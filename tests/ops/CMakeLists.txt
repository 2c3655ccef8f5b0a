# One program for each family.
file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cpp)
list(TRANSFORM sources REPLACE "/.*" "" OUTPUT_VARIABLE families)
list(REMOVE_DUPLICATES families)
foreach(family IN LISTS families)
  frusta_add_folder_test(${family} ${family})
endforeach()
