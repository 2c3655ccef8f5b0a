# How the frusta target is linked: static or shared, from C++ or from C.

set_target_properties(frusta PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# What the C++ compiler links by itself and the C compiler does not.
set(frusta_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER frusta_cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|c\\+\\+abi|m)$")
list(REMOVE_DUPLICATES frusta_cxx_runtime)

get_target_property(frusta_type frusta TYPE)
if(frusta_type STREQUAL SHARED_LIBRARY)
  target_compile_definitions(frusta PUBLIC FRUSTA_SHARED PRIVATE FRUSTA_BUILDING)
else()
  foreach(library IN LISTS frusta_cxx_runtime)
    target_link_libraries(frusta INTERFACE $<$<LINK_LANGUAGE:C>:${library}>)
  endforeach()
endif()
