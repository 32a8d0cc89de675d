# WebAssembly with 128-bit SIMD, by Emscripten.
include($ENV{EMSCRIPTEN}/cmake/Modules/Platform/Emscripten.cmake)
# Code that is compiled with atomics links with threads or without, so it is compiled only once.
set(CMAKE_C_FLAGS_INIT "-msimd128 -matomics -mbulk-memory -fwasm-exceptions -sSUPPORT_LONGJMP=wasm")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
include(${CMAKE_CURRENT_LIST_DIR}/only-our-libraries.cmake)
