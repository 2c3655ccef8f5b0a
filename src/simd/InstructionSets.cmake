# The instruction sets of the target, each with its own build of every simd.cpp.
frusta_need_xsimd()

# frusta_add_isa(NAME FLAGS...): the object library frusta_NAME, for isa/NAME.hpp.
function(frusta_add_isa name)
  set(flags ${ARGN})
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
  add_library(frusta_${name} OBJECT ${simd_sources})
  frusta_library_code(frusta_${name})
  target_include_directories(frusta_${name} SYSTEM PRIVATE ${frusta_xsimd_include})
  target_compile_options(frusta_${name} PRIVATE ${flags})
  target_compile_definitions(frusta_${name} PRIVATE
    FRUSTA_ISA=${name} "FRUSTA_ISA_HEADER=\"simd/isa/${name}.hpp\""
    # xsimd's inline functions get names of their own, so that the linker cannot give this set's
    # copy to another set, or to a program that uses xsimd itself.
    xsimd=frusta_xsimd_${name})
  set_target_properties(frusta_${name} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF UNITY_BUILD OFF)
  target_sources(frusta PRIVATE $<TARGET_OBJECTS:frusta_${name}>)
endfunction()

# Asked of the compiler: CMAKE_SYSTEM_PROCESSOR is wrong under -m32 and CMAKE_OSX_ARCHITECTURES.
include(CheckCXXSourceCompiles)
function(frusta_check_target variable condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  check_cxx_source_compiles("#if !(${condition})\n#error\n#endif\nint target;" ${variable})
endfunction()
frusta_check_target(FRUSTA_TARGET_X86 "defined(__x86_64__) || defined(_M_X64)")
frusta_check_target(FRUSTA_TARGET_NEON "defined(__AARCH64EL__) || defined(_M_ARM64)")

if(FRUSTA_TARGET_X86)
  target_compile_definitions(frusta PRIVATE FRUSTA_X86)
  frusta_add_isa(sse2)
  if(MSVC)
    frusta_add_isa(avx2 /arch:AVX2)
    frusta_add_isa(avx512 /arch:AVX512)
  else()
    set(avx2_flags -mavx2 -mfma -mf16c -mpopcnt)
    frusta_add_isa(avx2 ${avx2_flags})
    frusta_add_isa(avx512 ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl)
  endif()
elseif(FRUSTA_TARGET_NEON)
  target_compile_definitions(frusta PRIVATE FRUSTA_NEON)
  frusta_add_isa(neon)
endif()
