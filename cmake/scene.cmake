# The scene library: its readers once, and the loader once for each dimension.
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)

file(GLOB scene_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/scene/*.c)
add_library(cairn_scene STATIC ${scene_sources})
add_library(cairn::scene ALIAS cairn_scene)
cairn_configure(cairn_scene)
target_include_directories(cairn_scene PRIVATE ${JANSSON_INCLUDE_DIR})
target_link_libraries(cairn_scene PUBLIC cairn PRIVATE ${JANSSON_LIBRARY})

foreach(dimension 2 3)
  cairn_sources(loader_sources src/scene/loader ${dimension})
  add_library(cairn_scene_${dimension}d OBJECT ${loader_sources})
  cairn_configure(cairn_scene_${dimension}d)
  target_compile_definitions(cairn_scene_${dimension}d PRIVATE DIMENSION=${dimension})
  target_sources(cairn_scene PRIVATE $<TARGET_OBJECTS:cairn_scene_${dimension}d>)
endforeach()
