target_sources(frusta PRIVATE dispatch.cpp reference/tables.cpp)

frusta_need_xsimd()

# frusta_add_isa(NAME FLAGS...): builds isa/NAME.cpp, and nothing else, with that ISA's flags.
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
  target_sources(frusta PRIVATE isa/${name}.cpp)
  set_source_files_properties(isa/${name}.cpp TARGET_DIRECTORY frusta PROPERTIES
    COMPILE_OPTIONS "${flags}"
    # xsimd's inline functions get names of their own, so that the linker cannot give this ISA's
    # copy to another ISA, or to a program that uses xsimd itself.
    COMPILE_DEFINITIONS xsimd=frusta_xsimd_${name})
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

target_include_directories(frusta SYSTEM PRIVATE ${frusta_xsimd_include})
