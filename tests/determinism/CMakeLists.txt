# The programs of the determinism matrix: probes for every target, and recorders where there is a scene library.
function(cairn_add_matrix_program name dimension)
  add_executable(${name}_${dimension}d ${name}.c)
  target_compile_definitions(${name}_${dimension}d PRIVATE DIMENSION=${dimension})
  target_include_directories(${name}_${dimension}d PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}_${dimension}d PRIVATE ${ARGN})
  cairn_configure(${name}_${dimension}d)
endfunction()

foreach(dimension 2 3)
  cairn_add_matrix_program(probe ${dimension} cairn $<$<PLATFORM_ID:Linux>:m>)
  # The probe stands for a game, whose freedom to fuse must not reach the engine through link-time optimisation.
  target_compile_options(probe_${dimension}d PRIVATE -ffp-contract=fast)
  if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    # There is no machine code until a program is linked, so this one keeps its dimension's whole API, for .ci/scan.
    target_link_options(probe_${dimension}d PRIVATE LINKER:--whole-archive $<TARGET_FILE:cairn> LINKER:--no-whole-archive
                        LINKER:--export-dynamic-symbol=cn_*,--export-dynamic-symbol=cn${dimension}_*)
  endif()
  if(CAIRN_BUILD_SCENE AND NOT CAIRN_BUILD_MODULES)
    cairn_add_matrix_program(recorder ${dimension} cairn_scene)
  endif()
endforeach()

if(CAIRN_BUILD_COOK)
  add_executable(cooker cooker.c)
  target_include_directories(cooker PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(cooker PRIVATE cairn_cook $<$<PLATFORM_ID:Linux>:m>)
  cairn_configure(cooker)
endif()

if(CAIRN_BUILD_TESTS)
  find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
  set(python ${Python3_EXECUTABLE} -B)
  add_test(NAME golden_digests COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/golden.py ${PROJECT_BINARY_DIR})
  add_test(NAME loose_arithmetic COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_flags.py ${CMAKE_BINARY_DIR})
endif()
