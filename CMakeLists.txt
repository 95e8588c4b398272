cmake_minimum_required(VERSION 3.21)
project(glaise VERSION 0.1.0 DESCRIPTION "Clay that you shape with your hands" LANGUAGES C)

option(GLAISE_TESTS "Build the tests" OFF)
option(GLAISE_BENCH "Build the benchmarks, which need OpenVDB" OFF)
option(GLAISE_STRICT "Treat warnings as errors" OFF)
set(GLAISE_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

include(cmake/compiler.cmake)
include(cmake/sources.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src)
add_subdirectory(apps/cli)
if(GLAISE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(GLAISE_BENCH)
  add_subdirectory(bench)
endif()
