# The loader's fuzzer. It is a project of its own, since the whole engine needs libFuzzer's instrumentation; see run.sh.
cmake_minimum_required(VERSION 3.22)
project(cairn_fuzz LANGUAGES C)

set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -gline-tables-only ${sanitizers})
add_subdirectory(../.. cairn)

# Tracing the solver's arithmetic would cost most of the time, and lead the search nowhere.
foreach(target cairn cairn_2d cairn_3d)
  target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()

# With sanitizers the other vector paths take minutes to compile, and they are the same source as the native one.
foreach(target cairn_2d_scalar cairn_3d_scalar cairn_2d_avx2 cairn_3d_avx2)
  if(TARGET ${target})
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
  endif()
endforeach()

foreach(dimension 2 3)
  file(GLOB support ../support/*.c ../support/${dimension}d/*.c)
  add_executable(loader_${dimension}d loader.c ${support})
  target_include_directories(loader_${dimension}d PRIVATE .. ../../src)
  target_compile_definitions(loader_${dimension}d PRIVATE DIMENSION=${dimension})
  target_compile_options(loader_${dimension}d PRIVATE -ffp-contract=off -fno-strict-aliasing)
  target_link_options(loader_${dimension}d PRIVATE ${sanitizers} -fsanitize=fuzzer)
  target_link_libraries(loader_${dimension}d PRIVATE cairn cmocka m)
endforeach()
