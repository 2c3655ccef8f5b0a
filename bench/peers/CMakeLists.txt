# Each build of the peers is a module that exports one function and is loaded privately, so the
# linker cannot merge inline functions that were compiled for different instruction sets.
include(CheckCXXSourceCompiles)

find_program(FRUSTA_ISPC ispc DOC "The ISPC compiler, for an optional peer")
if(NOT FRUSTA_ISPC)
  message(STATUS "frusta: ispc was not found, so the comparison runs without it")
endif()

file(GLOB layout_sources CONFIGURE_DEPENDS layouts/*.cpp)
file(GLOB_RECURSE tuned_sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM tuned_sources ${layout_sources})
list(FILTER tuned_sources EXCLUDE REGEX "/(module|ispc)\\.cpp$")
set(stock_sources ${tuned_sources})
list(FILTER stock_sources INCLUDE REGEX "usual\\.cpp$")

# frusta_add_module(NAME SOURCES ... [FLAGS ...]): the module frusta_peers_NAME.
function(frusta_add_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FLAGS")
  set(target frusta_peers_${name})
  add_library(${target} MODULE module.cpp ${arg_SOURCES})
  set_target_properties(${target} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} SUFFIX .so LIBRARY_OUTPUT_DIRECTORY $<1:${frusta_peers_dir}>
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_compile_features(${target} PRIVATE cxx_std_20)
  target_compile_options(${target} PRIVATE -O3 -ffp-contract=fast ${arg_FLAGS})
  target_compile_definitions(${target} PRIVATE NDEBUG)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/bench)
  target_include_directories(${target} SYSTEM PRIVATE
    ${FRUSTA_GLM_INCLUDE_DIR} ${FRUSTA_CGLM_INCLUDE_DIR} ${FRUSTA_EIGEN_INCLUDE_DIR})
  frusta_warnings(${target})
endfunction()

# frusta_add_peers(NAME FLAGS ... [ISPC_FLAGS ...]): the modules for one instruction set. The layout
# sweep's hundreds of loops are slow to compile, so theirs is built only when it is asked for.
function(frusta_add_peers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FLAGS;ISPC_FLAGS")
  frusta_add_module(layouts_${name} SOURCES ${layout_sources} FLAGS ${arg_FLAGS} -fno-math-errno)
  set_target_properties(frusta_peers_layouts_${name} PROPERTIES EXCLUDE_FROM_ALL ON)

  frusta_add_module(${name} SOURCES ${tuned_sources} FLAGS ${arg_FLAGS})
  if(FRUSTA_ISPC)
    set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels.ispc)
    add_custom_command(OUTPUT ${name}_ispc.o DEPENDS ${source} VERBATIM
      COMMAND ${FRUSTA_ISPC} -O3 --pic --woff ${arg_ISPC_FLAGS} ${source} -o ${name}_ispc.o)
    target_sources(frusta_peers_${name} PRIVATE ispc.cpp ${CMAKE_CURRENT_BINARY_DIR}/${name}_ispc.o)
  endif()
endfunction()

set(CMAKE_REQUIRED_FLAGS -march=native)
check_cxx_source_compiles("int main() { return __AVX512F__; }" FRUSTA_HOST_HAS_AVX512)
unset(CMAKE_REQUIRED_FLAGS)

frusta_add_module(stock SOURCES ${stock_sources})
add_dependencies(frusta_compare frusta_peers_stock frusta_peers_native)
if(FRUSTA_HOST_HAS_AVX512)
  frusta_add_peers(native FLAGS -march=native ISPC_FLAGS --target=avx512skx-i32x8)
  frusta_add_peers(native512
    FLAGS -march=native -mprefer-vector-width=512 ISPC_FLAGS --target=avx512skx-i32x16)
  add_dependencies(frusta_compare frusta_peers_native512)
  add_dependencies(frusta_peers_layouts_native frusta_peers_layouts_native512)
  target_compile_definitions(frusta_compare PRIVATE BENCH_HAS_NATIVE512)
else()
  frusta_add_peers(native FLAGS -march=native)
endif()

# Only `scripts/compare --backend avx2` needs these.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  frusta_add_peers(v3 FLAGS -march=x86-64-v3 ISPC_FLAGS --target=avx2-i32x8)
  set_target_properties(frusta_peers_v3 PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
