#pragma once

// The stages and the drivers are compiled several times, once for each CPU target, and CMake names
// each build in SCANLIGHT_TARGET. Code between SCANLIGHT_BEGIN_TARGET and SCANLIGHT_END_TARGET
// lands in a namespace of that name and may use that target's instructions. Everything outside,
// the standard library included, stays on the baseline, so an older CPU never meets a newer opcode.

#ifdef SCANLIGHT_WIDE
#include <hwy/highway.h>

// The pragmas come last, because recent GCCs drop whatever follows one of these in a macro.
#define SCANLIGHT_BEGIN_TARGET            \
  namespace scanlight::SCANLIGHT_TARGET { \
  HWY_BEFORE_NAMESPACE();
#define SCANLIGHT_END_TARGET \
  }                          \
  HWY_AFTER_NAMESPACE();

// Vectors stay in registers only if the stages melt into their callers. With a sanitizer's checks
// in them, that would take many minutes to compile.
#ifdef SCANLIGHT_SANITIZED
#define SCANLIGHT_INLINE HWY_ATTR inline
#else
#define SCANLIGHT_INLINE HWY_ATTR HWY_INLINE
#endif
#define SCANLIGHT_NOINLINE HWY_NOINLINE

#else

#define SCANLIGHT_BEGIN_TARGET namespace scanlight::SCANLIGHT_TARGET {
#define SCANLIGHT_END_TARGET }
#define SCANLIGHT_INLINE inline
#define SCANLIGHT_NOINLINE

#endif
