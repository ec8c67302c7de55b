file(GLOB measure_sources CONFIGURE_DEPENDS measure/*.c)
set(queries_sources queries.c)

foreach(program measure queries)
  foreach(dimension 2 3)
    add_executable(${program}_${dimension}d ${${program}_sources})
    cairn_configure_program(${program}_${dimension}d)
    target_compile_definitions(${program}_${dimension}d PRIVATE DIMENSION=${dimension})
    target_link_libraries(${program}_${dimension}d PRIVATE cairn_commands)
  endforeach()
endforeach()

add_executable(cooking cooking.c)
cairn_configure_program(cooking)
target_link_libraries(cooking PRIVATE cairn_cook)

add_executable(grids grids.c)
cairn_configure_program(grids)
target_link_libraries(grids PRIVATE cairn)
