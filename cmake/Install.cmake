# cmake --install, with files for find_package and pkg-config, and the CPack archives.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/frusta)
set(pkgconfig_dir ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(TARGETS frusta EXPORT frusta INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/frusta TYPE INCLUDE)
# The library holds compiled code from xsimd, whose licence asks for its notice to go with that.
install(FILES ${PROJECT_SOURCE_DIR}/licenses/xsimd.txt
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/frusta/licenses)

# With no dependency to find, the exported target is the whole package. It keeps a file of its own
# because that file loads its siblings by a pattern that would match the version file.
install(EXPORT frusta NAMESPACE frusta:: FILE frusta-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(frusta-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${CMAKE_CURRENT_LIST_DIR}/frusta-config.cmake
  ${PROJECT_BINARY_DIR}/frusta-config-version.cmake
  DESTINATION ${package_dir})

# Paths are relative to the .pc file, so that an archive can be unpacked anywhere.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  OUTPUT_VARIABLE pc_prefix)
foreach(folder IN ITEMS LIBDIR INCLUDEDIR)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_${folder} BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX}
    OUTPUT_VARIABLE pc_${folder})
endforeach()
if(frusta_type STREQUAL SHARED_LIBRARY)
  set(pc_cflags -DFRUSTA_SHARED)
  set(pc_libs "")
else()
  set(pc_cflags "")
  list(TRANSFORM frusta_cxx_runtime PREPEND -l OUTPUT_VARIABLE pc_libs)
  list(JOIN pc_libs " " pc_libs)
endif()
configure_file(${CMAKE_CURRENT_LIST_DIR}/frusta.pc.in frusta.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/frusta.pc DESTINATION ${pkgconfig_dir})

if(PROJECT_IS_TOP_LEVEL)
  string(REPLACE _LIBRARY "" linkage ${frusta_type})
  string(TOLOWER "frusta-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}-${linkage}"
    CPACK_PACKAGE_FILE_NAME)
  set(CPACK_GENERATOR TGZ ZIP)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/\\.cache/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
