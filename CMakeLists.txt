cmake_minimum_required(VERSION 3.22)
project(cairn VERSION 0.1.0 LANGUAGES C)

# As part of another project, Cairn builds the engine alone, which needs only a C compiler.
include(CMakeDependentOption)
option(CAIRN_BUILD_SCENE "Build the scene library, which needs Jansson" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(CAIRN_BUILD_PROGRAM "Build the cairn program" ${PROJECT_IS_TOP_LEVEL} CAIRN_BUILD_SCENE OFF)
cmake_dependent_option(CAIRN_BUILD_TESTS "Build the tests, which need cmocka, Python and a C++ compiler"
                       ${PROJECT_IS_TOP_LEVEL} CAIRN_BUILD_PROGRAM OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

include(cmake/engine.cmake)
if(CAIRN_BUILD_SCENE)
  include(cmake/scene.cmake)
endif()
if(CAIRN_BUILD_PROGRAM)
  include(cmake/program.cmake)
endif()
if(CAIRN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
