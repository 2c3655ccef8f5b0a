include("${CMAKE_CURRENT_LIST_DIR}/frusta-targets.cmake")
