# Sets `exact_arithmetic_options`, the compiler options that make results equal everywhere.
# They follow a game's own flags, and so undo those that loosen arithmetic. Fast-math itself is left to show, for
# src/base/compiler.h to refuse.
include(CheckCSourceCompiles)

set(CMAKE_REQUIRED_QUIET ON)
check_c_source_compiles("int main(void) { return __i386__; }" CAIRN_TARGET_IS_X86_32)
check_c_source_compiles("int main(void) { return __x86_64__; }" CAIRN_TARGET_IS_X86_64)
unset(CMAKE_REQUIRED_QUIET)
if(CAIRN_TARGET_IS_X86_32 OR CAIRN_TARGET_IS_X86_64)
  set(CAIRN_TARGET_IS_X86 ON)
endif()

set(exact_arithmetic_options
    -ffp-contract=off -fno-associative-math -fno-reciprocal-math -fsigned-zeros -fno-math-errno)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  # gcc 12 fuses multiplies and adds when it vectorises, whatever -ffp-contract says.
  list(APPEND exact_arithmetic_options -fno-unsafe-math-optimizations -fno-tree-vectorize -fno-tree-slp-vectorize)
else()
  list(APPEND exact_arithmetic_options -fno-vectorize -fno-slp-vectorize)
endif()
if(CAIRN_TARGET_IS_X86_32)
  list(APPEND exact_arithmetic_options -msse2 -mfpmath=sse)
endif()

# No macro shows these, and they are not undone: that would hide fast-math too, or take an option that clang-tidy lacks.
string(TOUPPER "${CMAKE_BUILD_TYPE}" configuration)
get_directory_property(inherited_options COMPILE_OPTIONS)
set(game_flags "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${configuration}} ${inherited_options}")
if(game_flags MATCHES "-fno-honor-[a-z]+|-ftree-loop-vectorize")
  message(FATAL_ERROR "Cairn's results depend on exact IEEE arithmetic: build it without ${CMAKE_MATCH_0}")
endif()
