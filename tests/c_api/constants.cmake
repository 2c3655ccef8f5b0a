# Fails unless the C constants and the C++ enumerators have the same names and values.
cmake_minimum_required(VERSION 3.25)

function(read_all pattern text)
  file(GLOB files ${HEADERS}/${pattern})
  set(all "")
  foreach(file IN LISTS files)
    file(READ ${file} one)
    string(APPEND all "${one}")
  endforeach()
  string(REPLACE ";" "," all "${all}")
  set(${text} "${all}" PARENT_SCOPE)
endfunction()

read_all(*.hpp cpp)
read_all(c/*.h c)

function(compare prefix opening)
  string(REGEX MATCH "${opening} {[^}]*}" body "${cpp}")
  string(REGEX REPLACE "//[^\n]*" "" body "${body}")
  string(TOUPPER "${body}" body)
  string(REGEX MATCHALL "[A-Z0-9_]+ = [0-9A-FX]+" in_cpp "${body}")
  list(TRANSFORM in_cpp PREPEND FRUSTA_${prefix}_)
  string(REGEX MATCHALL "FRUSTA_${prefix}_[A-Z0-9_]+ = [0-9A-Fx]+" in_c "${c}")
  string(TOUPPER "${in_c}" in_c)
  if(NOT in_cpp OR NOT in_cpp STREQUAL in_c)
    message(SEND_ERROR "FRUSTA_${prefix}_ constants differ.\nC++: ${in_cpp}\nC: ${in_c}")
  endif()
endfunction()

compare(FLAG "namespace flag")
foreach(enum IN ITEMS Arithmetic Backend CameraFront Containment Cull DepthMeasure DepthRange
                      DistortionModel Error FillRule Format Handedness Normalize PixelCenter Prefer
                      Sight Streaming Topology Winding YDirection)
  string(REGEX REPLACE "(.)([A-Z])" "\\1_\\2" prefix ${enum})
  string(TOUPPER ${prefix} prefix)
  compare(${prefix} "enum class ${enum} : std::uint8_t")
endforeach()
