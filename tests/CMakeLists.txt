# Every test_*.c is a cmocka program: built once under base/, for one dimension under a 2d/ or 3d/ folder, and otherwise
# for both. geometry/test_hull.c becomes the targets and tests geometry_hull_2d and geometry_hull_3d.
find_library(CMOCKA_LIBRARY cmocka REQUIRED)
find_path(CMOCKA_INCLUDE_DIR cmocka.h REQUIRED)
find_package(Threads REQUIRED)

function(cairn_configure_test target)
  cairn_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${CMOCKA_INCLUDE_DIR})
  target_compile_definitions(${target} PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the engine, and compile twice as fast this way.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(${target} PRIVATE cairn ${CMOCKA_LIBRARY} Threads::Threads m)
endfunction()

# The programs that start threads, which are all that ThreadSanitizer has anything to say about.
add_custom_target(threaded_tests DEPENDS cairn_program)

function(cairn_add_test source suffix)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "test_([^/]*)\\.c$" "\\1${suffix}" name ${name})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${source})
  cairn_configure_test(${name})
  if(NOT name MATCHES "^(base|geometry)_") # Those do much arithmetic of their own.
    target_compile_options(${name} PRIVATE $<$<CONFIG:Sanitize>:-O0>)
  endif()
  if(name MATCHES "^(scene_|cli_|cook_|world_3d_models|systems_characters_3d_)")
    target_link_libraries(${name} PRIVATE cairn_commands)
  endif()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS c TIMEOUT 600)
  if(name MATCHES "^world_joints_")
    add_test(NAME ${name}_direct COMMAND ${name})
    set_tests_properties(${name}_direct PROPERTIES LABELS c TIMEOUT 600 ENVIRONMENT CAIRN_TEST_DIRECT=1)
  endif()
  file(STRINGS ${source} threaded_lines REGEX "worker_count|workers_|pthread_create")
  if(threaded_lines)
    set_property(TEST ${name} APPEND PROPERTY LABELS threads)
    add_dependencies(threaded_tests ${name})
  endif()
  set(added_test ${name} PARENT_SCOPE)
endfunction()

file(GLOB base_tests CONFIGURE_DEPENDS base/test_*.c)
foreach(source IN LISTS base_tests)
  cairn_add_test(${source} "")
endforeach()

foreach(dimension 2 3)
  cairn_sources(support_sources tests/support ${dimension})
  if(support_sources)
    add_library(test_support_${dimension}d STATIC ${support_sources})
    cairn_configure_test(test_support_${dimension}d)
    target_compile_definitions(test_support_${dimension}d PRIVATE DIMENSION=${dimension})
  endif()

  # fuzz/run.sh links and runs this. It is compiled here too, so that it is checked with the rest.
  add_library(fuzz_loader_${dimension}d OBJECT fuzz/loader.c)
  cairn_configure_test(fuzz_loader_${dimension}d)
  target_compile_definitions(fuzz_loader_${dimension}d PRIVATE DIMENSION=${dimension})

  cairn_sources(tests tests ${dimension})
  list(FILTER tests INCLUDE REGEX "/test_[^/]*\\.c$")
  list(REMOVE_ITEM tests ${base_tests} "")
  foreach(source IN LISTS tests)
    cairn_add_test(${source} _${dimension}d)
    target_compile_definitions(${added_test} PRIVATE DIMENSION=${dimension})
    target_link_libraries(${added_test} PRIVATE $<TARGET_NAME_IF_EXISTS:test_support_${dimension}d>)
  endforeach()
endforeach()

# The engine as its users meet it: from C++, as a subproject, and through the README's example.
enable_language(CXX)
add_executable(headers_as_cpp embedding/headers.cpp)
set_target_properties(headers_as_cpp PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_compile_options(headers_as_cpp PRIVATE -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(headers_as_cpp PRIVATE cairn::scene)
add_test(NAME headers_as_cpp COMMAND headers_as_cpp)
add_test(NAME headers_up_to_date COMMAND ${PROJECT_SOURCE_DIR}/tools/headers.sh --check)
add_test(NAME subproject COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/embedding -B subproject)

# Without a README the build goes on, and only this test fails.
if(EXISTS ${PROJECT_SOURCE_DIR}/README.md)
  set(extract ${PROJECT_SOURCE_DIR}/cmake/extract_example.cmake)
  add_custom_command(
    OUTPUT hello.c
    COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/README.md -DOUTPUT=hello.c -P ${extract}
    DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${extract}
    VERBATIM)
  add_executable(hello_world ${CMAKE_CURRENT_BINARY_DIR}/hello.c)
  target_compile_options(hello_world PRIVATE -Wall -Wextra -Wpedantic $<$<BOOL:${CAIRN_WARNINGS_AS_ERRORS}>:-Werror>)
  target_link_libraries(hello_world PRIVATE cairn::cairn)
endif()
add_test(NAME hello_world COMMAND hello_world)

# A program pays only for the systems that it calls.
if(TARGET hello_world AND NOT BUILD_SHARED_LIBS)
  add_test(NAME hello_world_links_no_system COMMAND ${CMAKE_NM} $<TARGET_FILE:hello_world>)
  set_tests_properties(hello_world_links_no_system PROPERTIES PASS_REGULAR_EXPRESSION "cn3_world_step"
                       FAIL_REGULAR_EXPRESSION "(servo|water|vehicle|ragdoll|character|stream|destructible)_kind")
endif()

# The program.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
set(python ${Python3_EXECUTABLE} -B)
foreach(name run saves recordings events pictures cook)
  add_test(NAME cli_${name}
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/cli/test_${name}.py $<TARGET_FILE:cairn_program>)
  set_tests_properties(cli_${name} PROPERTIES LABELS "program;threads")
endforeach()

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.json)
foreach(example IN LISTS examples)
  get_filename_component(name ${example} NAME_WE)
  add_test(NAME example_${name}
           COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/cli/check_example.py $<TARGET_FILE:cairn_program> ${example})
  set_tests_properties(example_${name} PROPERTIES LABELS program) # They are too small to be shared between threads.
endforeach()

# The exam splits its engine's command into words, so the path is a relative one, which holds no spaces.
add_test(NAME exam
         COMMAND ${python} ${PROJECT_SOURCE_DIR}/bench/exam.py ./cairn
         WORKING_DIRECTORY ${PROJECT_BINARY_DIR})
