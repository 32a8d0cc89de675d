#pragma once

// wide_memory.hpp for one lane. On a CPU without vectors, the tiled driver runs on these.

#include <concepts>

#include "lanes/plain.hpp"

SCANLIGHT_BEGIN_TARGET

#ifndef SCANLIGHT_WIDE
inline constexpr int lane_count = 1;
inline constexpr int block_rows = 1;
using Floats = float;
using BlockFloats = float;
#endif

template <class T>
void store(T value, T* to, std::ptrdiff_t /*row_stride*/ = 0) {
  *to = value;
}

template <class T>
void store_chosen(bool /*chosen*/, T value, T* to) {
  *to = value;
}

template <class T>
T lowest(T value) {
  return value;
}

template <class T>
T highest(T value) {
  return value;
}

template <std::same_as<float> Float>
Quad<float> gather_quads(const Quad<float>* table, const int* index) {
  return table[*index];
}

inline std::uint64_t lane_bits(bool mask) { return mask ? 1 : 0; }
inline int sum(int value) { return value; }
inline void store_quads(const Quad<float>& quad, Quad<float>* to) { *to = quad; }

SCANLIGHT_END_TARGET
