# A game that has Cairn as a subproject gets the engine, and is asked for nothing else.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)

add_subdirectory(../.. cairn)
if(NOT TARGET cairn::cairn OR TARGET cairn_scene OR DEFINED JANSSON_LIBRARY OR DEFINED CMOCKA_LIBRARY)
  message(FATAL_ERROR "As a subproject, Cairn must offer the engine and nothing more")
endif()
