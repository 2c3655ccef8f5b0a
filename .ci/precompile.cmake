# Precompiles the headers of other libraries, since reading them again for each file takes much of a
# build's time. Given to CMake as CMAKE_PROJECT_frusta_INCLUDE. The `native` stage builds without
# it, and so finds a missing #include.
function(frusta_precompile)
  set(standard algorithm array bit cmath cstring limits optional span utility)
  list(TRANSFORM standard REPLACE ".+" "<\\0>")
  target_precompile_headers(frusta PRIVATE ${standard})

  get_directory_property(targets DIRECTORY src BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets frusta)
  foreach(instruction_set IN LISTS targets)
    target_precompile_headers(${instruction_set} PRIVATE <xsimd/xsimd.hpp>)
  endforeach()

  if(NOT FRUSTA_BUILD_TESTS)
    return()
  endif()
  set(for_tests ${standard} <functional> <random> <ranges> <string> <vector> <doctest/doctest.h>)
  target_precompile_headers(frusta_test_scenes PRIVATE ${for_tests})
  if(TARGET frusta_guarantees_tests) # It has OpenMP's flags.
    target_precompile_headers(frusta_guarantees_tests PRIVATE ${for_tests})
  endif()
  get_property(targets GLOBAL PROPERTY frusta_folder_tests)
  foreach(target IN LISTS targets)
    target_precompile_headers(${target} REUSE_FROM frusta_test_scenes)
  endforeach()
endfunction()
cmake_language(DEFER CALL frusta_precompile)
