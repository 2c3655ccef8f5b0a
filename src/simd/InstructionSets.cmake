# The instruction sets of the target, each with its own build of every *_simd.cpp.
if(NOT frusta_backends)
  if(FRUSTA_SIMD)
    message(WARNING "frusta has no SIMD backend for this target, and will run slower scalar code. "
      "Set FRUSTA_SIMD=OFF to accept that.")
  else()
    message(NOTICE "frusta: no SIMD backend, since FRUSTA_SIMD is off")
  endif()
  return()
endif()
frusta_need_xsimd()

# A universal build compiles every file for every slice. This gives each source a stand-in that is
# empty unless MACRO is defined.
function(frusta_sources_for_one_slice variable macro)
  set(stand_ins "")
  foreach(source IN LISTS simd_sources)
    file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
    set(stand_in ${CMAKE_CURRENT_BINARY_DIR}/${macro}/${name})
    file(CONFIGURE OUTPUT ${stand_in}
      CONTENT "#include \"base/target.hpp\"\n#if defined(@macro@)\n#include \"@source@\"\n#endif\n")
    list(APPEND stand_ins ${stand_in})
  endforeach()
  set(${variable} ${stand_ins} PARENT_SCOPE)
endfunction()

# frusta_add_isa(NAME FLAGS...): the object library frusta_NAME, for isa/NAME.hpp, if it is wanted.
function(frusta_add_isa name)
  if(NOT name IN_LIST frusta_backends)
    return()
  endif()
  set(flags ${ARGN})
  set(sources ${simd_sources})
  if(frusta_universal)
    string(TOUPPER FRUSTA_${name} macro)
    frusta_sources_for_one_slice(sources ${macro})
  endif()
  if(frusta_universal AND flags) # Only the x86 sets have any.
    list(TRANSFORM flags PREPEND "SHELL:-Xarch_x86_64 ")
    list(APPEND flags -Wno-unused-command-line-argument) # Xcode compiles one slice at a time.
  endif()
  if(NOT MSVC)
    # With LTO, wider instructions could be inlined into code that every CPU runs.
    list(APPEND flags -fno-lto)
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang" AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # Clang's flatten reaches one level, which would leave the lambdas of a loop as calls. With
    # sanitizers, that much inlining only slows the build.
    list(APPEND flags -mllvm -inline-threshold=20000)
  endif()
  if(MINGW AND ARGN AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC does not align the stack for AVX spills on Windows.
    list(APPEND flags -Wa,-muse-unaligned-vector-move)
  endif()
  add_library(frusta_${name} OBJECT ${sources})
  frusta_library_code(frusta_${name})
  target_include_directories(frusta_${name} SYSTEM PRIVATE ${frusta_xsimd_include})
  target_compile_options(frusta_${name} PRIVATE ${flags})
  target_compile_definitions(frusta_${name} PRIVATE
    FRUSTA_ISA=${name} "FRUSTA_ISA_HEADER=\"simd/isa/${name}.hpp\""
    # xsimd's inline functions get names of their own, so that the linker cannot give this set's
    # copy to another set, or to a program that uses xsimd itself.
    xsimd=frusta_xsimd_${name})
  set_target_properties(frusta_${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_sources(frusta PRIVATE $<TARGET_OBJECTS:frusta_${name}>)
  frusta_precompile(frusta_${name} PRIVATE <xsimd/xsimd.hpp>)
endfunction()

if(MSVC)
  set(avx2_flags /arch:AVX2)
  set(avx512_flags /arch:AVX512)
else()
  set(avx2_flags -mavx2 -mfma -mf16c -mpopcnt)
  set(avx512_flags ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
endif()

frusta_add_isa(sse2)
frusta_add_isa(avx2 ${avx2_flags})
frusta_add_isa(avx512 ${avx512_flags})
frusta_add_isa(neon)
frusta_add_isa(wasm -msimd128)
list(JOIN frusta_backends ", " names)
message(STATUS "frusta: the backends are scalar, ${names}")

if(TARGET frusta_wasm)
  # An engine loads a module with SIMD whole or not at all, so the plain loops may use it too.
  target_compile_options(frusta PRIVATE -msimd128)
endif()
