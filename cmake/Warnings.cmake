# frusta_warnings(TARGET): the warnings that all of the project's own code is held to.
function(frusta_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS) # For std::getenv.
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${FRUSTA_WARNINGS_AS_ERRORS})
endfunction()
