# A user's project that finds an installed frusta. LANGUAGE is CXX or C, and only that one is on.
cmake_minimum_required(VERSION 3.25)
project(installed_consumer LANGUAGES ${LANGUAGE})

find_package(frusta 1.2 REQUIRED)

if(LANGUAGE STREQUAL C)
  add_executable(consumer ../main.c)
else()
  add_executable(consumer ../main.cpp)
endif()
target_link_libraries(consumer PRIVATE frusta::frusta)
