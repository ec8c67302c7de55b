# The package's two modules, the programs that describe their field tables, and the `cairn` program as WebAssembly.
include(sizes.cmake)

foreach(dimension 2 3)
  set(module cairn_module_${dimension}d)
  add_executable(${module} host.c ${PROJECT_SOURCE_DIR}/js/src/generated-${dimension}d/exports.c)
  target_link_options(${module} PRIVATE -mexec-model=reactor LINKER:--strip-all LINKER:--compress-relocations LINKER:--max-memory=2147483648)
  add_executable(describe_${dimension}d describe.c)
  foreach(target ${module} describe_${dimension}d)
    cairn_configure(${target})
    target_compile_definitions(${target} PRIVATE DIMENSION=${dimension})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(${target} PRIVATE cairn_scene)
  endforeach()
endforeach()

target_sources(cairn_program PRIVATE program.c)
target_link_options(cairn_program PRIVATE LINKER:--export=malloc LINKER:--max-memory=2147483648)
