# Precompiled headers: reading the same ones again for each file would take much of a build's time.
# CMAKE_DISABLE_PRECOMPILE_HEADERS turns them off.

set(frusta_standard_headers <algorithm> <array> <bit> <cmath> <cstring> <limits> <optional> <span>
  <utility>)

# frusta_precompile(TARGET PRIVATE HEADERS...) or frusta_precompile(TARGET REUSE_FROM OTHER)
function(frusta_precompile target)
  target_precompile_headers(${target} ${ARGN})

  # Without these settings, ccache would cache no file that uses a precompiled header.
  get_target_property(launcher ${target} CXX_COMPILER_LAUNCHER)
  if(NOT launcher MATCHES "(^|/)ccache(\\.exe)?(;|$)" OR CMAKE_DISABLE_PRECOMPILE_HEADERS)
    return()
  endif()
  if(NOT DEFINED ENV{CCACHE_SLOPPINESS})
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${launcher})
  endif()
  if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    target_compile_options(${target} PRIVATE "SHELL:-Xclang -fno-pch-timestamp")
  endif()
endfunction()
