# Finds or downloads the headers of xsimd. Only those are taken: Debian's xsimd target names a
# library that does not exist, and users of the installed package must not need xsimd.
include(FetchContent)

function(frusta_oldest_usable_xsimd variable)
  if(neon IN_LIST frusta_backends AND MSVC)
    set(${variable} 14.1 PARENT_SCOPE)
  elseif(wasm IN_LIST frusta_backends)
    set(${variable} 13.2 PARENT_SCOPE)
  else()
    set(${variable} 8.1 PARENT_SCOPE)
  endif()
endfunction()

# The version in FOLDER, as MAJOR.MINOR, or 0 if there is none.
function(frusta_xsimd_version variable folder)
  set(${variable} 0 PARENT_SCOPE)
  set(config "${folder}/xsimd/config/xsimd_config.hpp")
  if(EXISTS "${config}")
    file(STRINGS "${config}" lines REGEX "^#define XSIMD_VERSION_M")
    if(lines MATCHES "MAJOR +([0-9]+).*MINOR +([0-9]+)")
      set(${variable} ${CMAKE_MATCH_1}.${CMAKE_MATCH_2} PARENT_SCOPE)
    endif()
  endif()
endfunction()

# A validator for find_path.
function(frusta_accept_xsimd accepted folder)
  frusta_oldest_usable_xsimd(oldest)
  frusta_xsimd_version(version "${folder}")
  if(version VERSION_LESS oldest)
    message(STATUS "frusta: passing over xsimd ${version} in ${folder}, as ${oldest} is needed")
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Defines frusta_xsimd_include.
function(frusta_need_xsimd)
  find_path(FRUSTA_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp VALIDATOR frusta_accept_xsimd
    DOC "The folder that holds xsimd/xsimd.hpp")
  if(FRUSTA_XSIMD_INCLUDE_DIR)
    set(folder "${FRUSTA_XSIMD_INCLUDE_DIR}")
  else()
    FetchContent_Declare(xsimd # An archive, since those who only run pip may have no git.
      URL https://github.com/xtensor-stack/xsimd/archive/14.2.0.tar.gz
      URL_HASH SHA256=21e841ab684b05331e81e7f782431753a029ef7b7d9d6d3ddab837e7782a40ee
      SOURCE_SUBDIR include) # Holds no CMakeLists.txt, so no target is added.
    FetchContent_MakeAvailable(xsimd)
    set(folder "${xsimd_SOURCE_DIR}/include")
  endif()

  # The user, or a parent project's own download, may have chosen the folder.
  frusta_oldest_usable_xsimd(oldest)
  frusta_xsimd_version(version "${folder}")
  if(version VERSION_LESS oldest)
    string(REGEX REPLACE "^0$" "no copy" version ${version})
    message(FATAL_ERROR "frusta needs xsimd ${oldest} or later, and found ${version} in ${folder}. "
      "Set FRUSTA_XSIMD_INCLUDE_DIR to a newer one, or remove that setting to have one downloaded.")
  endif()
  set(frusta_xsimd_include "${folder}" PARENT_SCOPE)
endfunction()
