# Cross-compiles for WebAssembly with clang, lld and wasi-libc. Add -msimd128 to CMAKE_C_FLAGS for the vector path.
set(WASI_SYSROOT /usr CACHE PATH "Where wasi-libc is installed")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES WASI_SYSROOT)

# CMake knows the name WASI only from version 3.31.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_SYSROOT ${WASI_SYSROOT})
# The default stack is 64 KB. Placed first, one that overflows traps instead of overwriting data.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-z,stack-size=1048576 -Wl,--stack-first")
