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

# frusta_backends lists the SIMD backends to build: those asked for that the target has, in any slice.
set(frusta_known_backends sse2 avx2 avx512 neon wasm)
foreach(name IN LISTS FRUSTA_BACKENDS)
  if(NOT name IN_LIST frusta_known_backends)
    list(JOIN frusta_known_backends ", " names)
    message(FATAL_ERROR "FRUSTA_BACKENDS names the unknown backend \"${name}\". "
      "Choose from ${names}, with semicolons between them.")
  endif()
endforeach()

set(frusta_backends "")
set(frusta_universal OFF)
if(FRUSTA_SIMD)
  foreach(name IN LISTS frusta_known_backends)
    string(TOUPPER ${name} macro)
    frusta_check_target(found "defined(FRUSTA_${macro})")
    if(found)
      list(APPEND frusta_backends ${name})
    endif()
  endforeach()
  if(APPLE AND NOT frusta_backends)
    frusta_check_target(frusta_universal "defined(FRUSTA_X86) || defined(FRUSTA_NEON)")
  endif()
  if(frusta_universal)
    set(frusta_backends sse2 avx2 avx512 neon)
  endif()
  if(FRUSTA_BACKENDS) # One list may serve several targets, so it may name what this one lacks.
    list(JOIN frusta_backends ", " names)
    list(JOIN FRUSTA_BACKENDS "|" wanted)
    list(FILTER frusta_backends INCLUDE REGEX "^(${wanted})$")
    if(NOT frusta_backends)
      message(FATAL_ERROR "FRUSTA_BACKENDS names no backend of this target, which has: ${names}")
    endif()
  endif()
endif()

# frusta_exact_flags make every operation round once, to its own type, whatever a compiler or a
# parent project would prefer.
if(MSVC AND CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  set(frusta_exact_flags /clang:-fno-fast-math /clang:-ffp-contract=off) # Its /fp:precise fuses.
elseif(MSVC AND MSVC_VERSION LESS 1930)
  message(FATAL_ERROR "frusta needs Visual Studio 2022 or later, or clang-cl. Older compilers fuse "
    "multiplications with additions even under /fp:precise, which would change its results.")
elseif(MSVC)
  set(frusta_exact_flags /fp:precise)
else()
  set(frusta_exact_flags -fno-fast-math -ffp-contract=off)
  frusta_check_target(found "defined(__i386__)")
  if(found)
    list(APPEND frusta_exact_flags -msse2 -mfpmath=sse) # The x87 unit keeps extra bits.
  endif()
endif()
