# The engine: `base` once, the layers above it once for each dimension, and the kernels once for each vector width too.
find_package(Threads REQUIRED)

option(CAIRN_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

# Settings for all of the project's own code. The floating-point ones are what makes results equal everywhere: gcc 12
# fuses multiplies and adds when it vectorises, whatever -ffp-contract says.
function(cairn_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-tree-vectorize -fno-math-errno -fno-strict-aliasing
    $<$<C_COMPILER_ID:Clang,AppleClang>:-fno-slp-vectorize>
    -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wfloat-conversion
    $<$<BOOL:${CAIRN_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# The C files under a folder, less those of the other dimension.
function(cairn_sources result folder dimension)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  math(EXPR other "5 - ${dimension}")
  list(FILTER files EXCLUDE REGEX "/${other}d/")
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
  set(${result} ${files} PARENT_SCOPE)
endfunction()

function(cairn_objects target dimension)
  add_library(${target} OBJECT ${ARGN})
  cairn_configure(${target})
  target_compile_definitions(${target} PRIVATE DIMENSION=${dimension})
  target_sources(cairn PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

file(GLOB base_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/base/*.c)
add_library(cairn STATIC ${base_sources})
add_library(cairn::cairn ALIAS cairn)
cairn_configure(cairn)
target_include_directories(cairn PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(cairn PRIVATE Threads::Threads $<$<PLATFORM_ID:Linux>:m>)

foreach(dimension 2 3)
  cairn_sources(geometry_sources src/geometry ${dimension})
  cairn_sources(world_sources src/world ${dimension})
  set(kernel_sources ${world_sources})
  list(FILTER kernel_sources INCLUDE REGEX "/src/world/kernels/")
  list(FILTER world_sources EXCLUDE REGEX "/src/world/kernels/")

  if(geometry_sources OR world_sources)
    cairn_objects(cairn_${dimension}d ${dimension} ${geometry_sources} ${world_sources})
  endif()
  if(kernel_sources)
    foreach(path scalar native avx2)
      if(path STREQUAL avx2 AND NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86|AMD64|amd64|i.86")
        continue()
      endif()
      cairn_objects(cairn_${dimension}d_${path} ${dimension} ${kernel_sources})
      target_compile_definitions(cairn_${dimension}d_${path} PRIVATE KERNEL_PATH=${path})
    endforeach()
    target_compile_definitions(cairn_${dimension}d_scalar PRIVATE SCALAR_LANES)
    if(TARGET cairn_${dimension}d_avx2)
      target_compile_options(cairn_${dimension}d_native PRIVATE -mno-avx2)
      target_compile_options(cairn_${dimension}d_avx2 PRIVATE -mavx2)
    endif()
  endif()
endforeach()
