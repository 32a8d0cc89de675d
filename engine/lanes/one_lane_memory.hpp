#pragma once

// wide_memory.hpp for one lane. On a CPU without vectors, the tiled driver runs on these.

#include <cstring>

#include "lanes/plain.hpp"

SCANLIGHT_BEGIN_TARGET

#ifndef SCANLIGHT_WIDE
inline constexpr int lane_count = 1;
inline constexpr int block_rows = 1;
using Floats = float;
using BlockFloats = float;

inline bool lanes_from_bits(int bits) { return bits != 0; }
inline bool block_lanes_from_bits(std::uint64_t bits) { return bits != 0; }

template <class T>
const T* read_afresh(const T* lanes, const void* /*purpose*/) {
  return lanes;
}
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

template <class Number, std::size_t Scale = 1>
  requires(lanes_in<Number> == 1)
Quad<Number> gather_quads(const Number* table, const int* index) {
  const Number* quad = table + Scale * *index;
  return {quad[0], quad[1], quad[2], quad[3]};
}

inline std::uint64_t lane_bits(bool mask) { return mask ? 1 : 0; }
template <class T>
void store_where(bool chosen, T value, T* to, std::ptrdiff_t /*row_stride*/ = 0) {
  if (chosen) *to = value;
}

inline int even_lanes(int a, int /*b*/) { return a; }
inline int odd_lanes(int /*a*/, int b) { return b; }

inline int sum(int value) { return value; }
inline void store_quads(const Quad<float>& quad, float* to) { std::memcpy(to, &quad, sizeof quad); }

SCANLIGHT_END_TARGET
