# Linux, for a program that needs only the C library. SDL looks for X11 or Wayland as it starts.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc")
