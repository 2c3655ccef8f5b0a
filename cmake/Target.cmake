# What the build is for. The compiler is asked, since CMAKE_SYSTEM_PROCESSOR is wrong under -m32 and
# CMAKE_OSX_ARCHITECTURES. The answers are not cached, so they follow a change of flags.

# frusta_check_target(VARIABLE CONDITION): whether CONDITION, which may use the macros of
# base/target.hpp, holds for the preprocessor. In a universal build, it must hold in every slice.
function(frusta_check_target variable condition)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(source "#include \"${PROJECT_SOURCE_DIR}/src/base/target.hpp\"
    #if !(${condition})\n#error\n#endif\nextern int target;\nint target;\n")
  try_compile(holds SOURCE_FROM_VAR target.cpp source NO_CACHE)
  set(${variable} ${holds} PARENT_SCOPE)
endfunction()

# frusta_simd_targets lists those macros of base/target.hpp that are defined in any slice.
set(frusta_simd_targets "")
set(frusta_universal OFF)
if(FRUSTA_SIMD)
  foreach(macro IN ITEMS FRUSTA_AVX512 FRUSTA_X86 FRUSTA_NEON FRUSTA_WASM)
    frusta_check_target(found "defined(${macro})")
    if(found)
      list(APPEND frusta_simd_targets ${macro})
    endif()
  endforeach()
  if(APPLE AND NOT frusta_simd_targets)
    frusta_check_target(frusta_universal "defined(FRUSTA_X86) || defined(FRUSTA_NEON)")
  endif()
  if(frusta_universal)
    set(frusta_simd_targets FRUSTA_AVX512 FRUSTA_X86 FRUSTA_NEON)
  endif()
endif()

# frusta_exact_flags make every operation round once, to its own type, whatever a compiler or a
# parent project would prefer.
if(MSVC AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(frusta_exact_flags /fp:precise /clang:-ffp-contract=off) # Its "precise" still fuses.
elseif(MSVC)
  set(frusta_exact_flags /fp:precise)
else()
  set(frusta_exact_flags -fno-fast-math -ffp-contract=off)
  frusta_check_target(found "defined(__i386__)")
  if(found)
    list(APPEND frusta_exact_flags -msse2 -mfpmath=sse) # The x87 unit keeps extra bits.
  endif()
endif()
