file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
set(simd_sources ${sources})
list(FILTER sources EXCLUDE REGEX "_simd\\.cpp$")
list(FILTER simd_sources INCLUDE REGEX "_simd\\.cpp$")
include(Units.cmake)

# GCC clears and copies small structs with `rep stos` and `rep movs`, which take tens of cycles to
# start. That is half of a small call.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  frusta_check_target(frusta_has_slow_string_operations "defined(FRUSTA_X86)")
endif()

# What the library's code is built with, whichever instruction set it is for.
function(frusta_library_code target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  frusta_warnings(${target})
  set_target_properties(${target} PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)

  # The static library often ends up inside an engine's own shared one.
  if(BUILD_SHARED_LIBS OR NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()

  foreach(name IN LISTS frusta_known_backends)
    if(NOT name IN_LIST frusta_backends)
      string(TOUPPER FRUSTA_WITHOUT_${name} macro)
      target_compile_definitions(${target} PRIVATE ${macro})
    endif()
  endforeach()

  # This include guard keeps out libstdc++'s Bessel functions and their kin, which <cmath> would
  # instantiate again in every file.
  target_compile_definitions(${target} PRIVATE _GLIBCXX_BITS_SPECFUN_H)

  target_compile_options(${target} PRIVATE ${frusta_exact_flags})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-math-errno)
  endif()
  if(frusta_has_slow_string_operations)
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  endif()
endfunction()

add_library(frusta ${sources})
add_library(frusta::frusta ALIAS frusta)
frusta_library_code(frusta)
target_compile_options(frusta PRIVATE ${frusta_optimisation})

# Clang would divide before the test that guards the division, and compute in spare lanes. Either
# can trap on good input. It has no such mode for some targets, and warns there.
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT MSVC)
  include(CheckCXXCompilerFlag)
  check_cxx_compiler_flag("-Werror -fno-fast-math -ffp-exception-behavior=maytrap" FRUSTA_HAS_MAYTRAP)
  if(FRUSTA_HAS_MAYTRAP)
    target_compile_options(frusta PRIVATE -ffp-exception-behavior=maytrap)
  endif()
endif()

frusta_precompile(frusta PRIVATE ${frusta_standard_headers} <frusta/frusta.hpp>)

math(EXPR version
  "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(frusta PRIVATE FRUSTA_PROJECT_VERSION=${version})

include(simd/InstructionSets.cmake)
