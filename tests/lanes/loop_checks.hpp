#pragma once

// Operations across lanes and on memory, each against the obvious loop.

#include <algorithm>
#include <numeric>

#include "lanes/lanes.hpp"
#include "lanes/operations.hpp"

SCANLIGHT_BEGIN_TARGET

using test::Operands;
using Table = decltype(Operands::table);

/// Rows further apart than a register, and on no vector's boundary.
inline constexpr int odd_stride = lane_count + 3;
constexpr int place_of_lane(int lane) {
  return 1 + lane / lane_count * odd_stride + lane % lane_count;
}

/// Which lanes the checks choose: often none, all, or all but one.
inline bool is_chosen(const Operands& in, int lane) {
  const int lone_lane = in.table[0] & (test::most_lanes - 1);
  switch (in.table[1] & 3) {
    case 0: return lane == lone_lane;
    case 1: return lane != lone_lane;
    default: return in.table[2 + lane] < 0;
  }
}

inline std::uint64_t chosen_bits(const Operands& in, int count) {
  std::uint64_t bits = 0;
  for (int lane = 0; lane < count; ++lane) bits |= std::uint64_t{is_chosen(in, lane)} << lane;
  return bits;
}

template <class Int>
SCANLIGHT_INLINE BoolOf<Int> chosen_lanes(const Operands& in) {
  test::Row<int> flags{};
  for (int lane = 0; lane < lanes_in<Int>; ++lane) flags[lane] = is_chosen(in, lane) ? 1 : 0;
  return load<Int>(flags.data()) > 0;
}

template <class Int>
bool masks_are_summed_up(const Operands& in) {
  const BoolOf<Int> mask = chosen_lanes<Int>(in);
  const std::uint64_t bits = chosen_bits(in, lanes_in<Int>);
  return lane_bits(mask) == bits && count_true(mask) == std::popcount(bits) &&
         any(mask) == (bits != 0) && all(mask) == (std::popcount(bits) == lanes_in<Int>) &&
         !any(no_lanes<Int>());
}

inline bool masks_are_made_from_bits(const Operands& in) {
  const std::uint64_t one = chosen_bits(in, lane_count), two = chosen_bits(in, lanes_in<BlockInts>);
  return lane_bits(lanes_from_bits(static_cast<int>(one))) == one &&
         lane_bits(block_lanes_from_bits(two)) == two;
}

template <class Int>
bool loads_rows(const Operands& in) {
  const Int value = load<Int>(&in.table[1], odd_stride);
  const auto lanes = spill(value), numbers = spill(lane_numbers<Int>());
  for (int lane = 0; lane < lanes_in<Int>; ++lane)
    if (lanes[lane] != in.table[place_of_lane(lane)] || numbers[lane] != lane) return false;
  return first_lane(value) == in.table[1] && read_afresh(&in.table[1], &in) == &in.table[1];
}

template <class Int>
bool stores_rows(const Operands& in) {
  Table every = in.table, some = in.table, expected_every = in.table, expected_some = in.table;
  store(load<Int>(in.i.data()), &every[1], odd_stride);
  store_where(chosen_lanes<Int>(in), load<Int>(in.i.data()), &some[1], odd_stride);
  for (int lane = 0; lane < lanes_in<Int>; ++lane) {
    expected_every[place_of_lane(lane)] = in.i[lane];
    if (is_chosen(in, lane)) expected_some[place_of_lane(lane)] = in.i[lane];
  }
  return every == expected_every && some == expected_some;
}

inline bool same_bits(float a, float b) { return std::bit_cast<int>(a) == std::bit_cast<int>(b); }

template <class Float>
bool stores_some_floats(const Operands& in) {
  test::Row<float> stored = in.y;
  store_where(chosen_lanes<IntOf<Float>>(in), load<Float>(in.x.data()), stored.data());
  for (int lane = 0; lane < test::most_lanes; ++lane) {
    const bool changed = lane < lanes_in<Float> && is_chosen(in, lane);
    if (!same_bits(stored[lane], changed ? in.x[lane] : in.y[lane])) return false;
  }
  return true;
}

inline bool stores_chosen_lanes_side_by_side(const Operands& in) {
  test::Row<int> ints = in.j;
  test::Row<float> floats{};
  store_chosen(chosen_lanes<Ints>(in), load<Ints>(in.i.data()), ints.data());
  store_chosen(chosen_lanes<Ints>(in), load<Floats>(in.x.data()), floats.data());
  for (int lane = 0, next = 0; lane < lane_count; ++lane) {
    if (!is_chosen(in, lane)) continue;
    if (ints[next] != in.i[lane] || !same_bits(floats[next], in.x[lane])) return false;
    ++next;
  }
  return std::equal(ints.begin() + lane_count, ints.end(), in.j.begin() + lane_count);
}

inline bool reduces(const Operands& in) {
  const auto [least_int, greatest_int] =
      std::minmax_element(in.i.begin(), in.i.begin() + lane_count);
  const auto [least, greatest] =
      std::minmax_element(in.number.begin(), in.number.begin() + lane_count);
  const Ints ints = load<Ints>(in.i.data());
  const Floats floats = load<Floats>(in.number.data());
  return lowest(ints) == *least_int && highest(ints) == *greatest_int && lowest(floats) == *least &&
         highest(floats) == *greatest &&
         sum(load<Ints>(in.m.data())) ==
             std::accumulate(in.m.begin(), in.m.begin() + lane_count, 0);
}

inline bool deals_out_even_and_odd_lanes(const Operands& in) {
  const Ints first = load<Ints>(in.i.data()), second = load<Ints>(&in.i[lane_count]);
  const auto even = spill(even_lanes(first, second)), odd = spill(odd_lanes(first, second));
  for (int lane = 0; lane < lane_count; ++lane)
    if (even[lane] != in.i[2 * lane] || odd[lane] != in.i[2 * lane + 1]) return false;
  return true;
}

inline bool stores_quads(const Operands& in) {
  std::array<float, 4 * lane_count + 1> stored{};
  store_quads(Quad<Floats>{load<Floats>(in.x.data()), load<Floats>(in.y.data()),
                           load<Floats>(in.z.data()), load<Floats>(in.unit.data())},
              stored.data());
  for (int lane = 0; lane < lane_count; ++lane) {
    const std::array quad{in.x[lane], in.y[lane], in.z[lane], in.unit[lane]};
    if (!std::equal(quad.begin(), quad.end(), &stored[4 * lane], same_bits)) return false;
  }
  return stored.back() == 0;
}

inline test::Row<int> indices_below(int end, const Operands& in) {
  test::Row<int> indices{};
  for (int lane = 0; lane < test::most_lanes; ++lane) indices[lane] = (in.j[lane] & 0xFFFF) % end;
  return indices;
}

template <class Number, class T, int Scale>
bool gathers_quads(const Operands& in) {
  const auto table = std::bit_cast<std::array<T, std::tuple_size_v<Table>>>(in.table);
  const test::Row<int> indices = indices_below((std::tuple_size_v<Table> - 4) / Scale + 1, in);
  const Quad<Number> quads = gather_quads<Number, Scale>(table.data(), indices.data());
  const std::array parts{spill(quads.a), spill(quads.b), spill(quads.c), spill(quads.d)};
  for (int lane = 0; lane < lanes_in<Number>; ++lane)
    for (int part = 0; part < 4; ++part)
      if (std::bit_cast<int>(parts[part][lane]) != in.table[Scale * indices[lane] + part])
        return false;
  return true;
}

#define NAMED(...) \
  test::LoopCheck { #__VA_ARGS__, __VA_ARGS__ }

inline std::vector<test::LoopCheck> loop_checks() {
  return {NAMED(masks_are_summed_up<Ints>),
          NAMED(masks_are_summed_up<BlockInts>),
          NAMED(masks_are_made_from_bits),
          NAMED(loads_rows<Ints>),
          NAMED(loads_rows<BlockInts>),
          NAMED(stores_rows<Ints>),
          NAMED(stores_rows<BlockInts>),
          NAMED(stores_some_floats<Floats>),
          NAMED(stores_some_floats<BlockFloats>),
          NAMED(stores_chosen_lanes_side_by_side),
          NAMED(reduces),
          NAMED(deals_out_even_and_odd_lanes),
          NAMED(stores_quads),
          NAMED(gathers_quads<Floats, float, 1>),
          NAMED(gathers_quads<BlockFloats, float, 4>),
          NAMED(gathers_quads<Ints, int, 4>),
          NAMED(gathers_quads<BlockInts, int, 1>)};
}

#undef NAMED

SCANLIGHT_END_TARGET
