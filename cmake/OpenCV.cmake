# OpenCV 4 or 5, for the oracle tests and the comparison only. Its own CMake package is not used,
# since Debian ships that only with every one of OpenCV's modules.
include_guard(GLOBAL)

# frusta_find_opencv([REQUIRED]): makes the target frusta_opencv, if OpenCV is installed.
function(frusta_find_opencv)
  if(TARGET frusta_opencv)
    return()
  endif()
  find_path(FRUSTA_OPENCV_INCLUDE_DIR opencv2/calib3d.hpp PATH_SUFFIXES opencv5 opencv4 ${ARGN}
    DOC "The folder that holds opencv2/calib3d.hpp")
  set(modules calib3d imgproc core)
  if(EXISTS ${FRUSTA_OPENCV_INCLUDE_DIR}/opencv2/geometry.hpp) # Version 5 splits calib3d.
    set(modules calib geometry imgproc core)
  endif()
  set(libraries "")
  foreach(module IN LISTS modules)
    string(TOUPPER FRUSTA_OPENCV_${module}_LIBRARY variable)
    find_library(${variable} opencv_${module} ${ARGN} DOC "OpenCV's ${module} module"
      HINTS ${FRUSTA_OPENCV_INCLUDE_DIR}/../../lib)
    list(APPEND libraries ${${variable}})
  endforeach()
  if(FRUSTA_OPENCV_INCLUDE_DIR AND NOT libraries MATCHES NOTFOUND)
    add_library(frusta_opencv INTERFACE IMPORTED GLOBAL)
    target_include_directories(frusta_opencv INTERFACE ${FRUSTA_OPENCV_INCLUDE_DIR})
    target_link_libraries(frusta_opencv INTERFACE ${libraries})
  endif()
endfunction()
