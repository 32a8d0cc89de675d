#pragma once

#include <csignal>

// Stops an attached debugger on the next line. A macro, so that it stops in the caller.
#if defined(_MSC_VER)
#define SCANLIGHT_STOP_DEBUGGER() __debugbreak()
#elif defined(__x86_64__) || defined(__i386__)
#define SCANLIGHT_STOP_DEBUGGER() asm volatile("int3")
#else
#define SCANLIGHT_STOP_DEBUGGER() std::raise(SIGTRAP)
#endif
