#pragma once

// Each operation that treats its lanes alone, built for one lane, one register and two.

#include "lanes/operations.hpp"
#include "lanes/texel.hpp"

SCANLIGHT_BEGIN_TARGET

/// Operands, in lanes.
template <class Float>
struct Loaded {
  Float x, y, z, number, unit, positive, exponent;
  IntOf<Float> i, j, k, l, m, n;
  const test::Operands& all;
};

template <class Float>
SCANLIGHT_INLINE Loaded<Float> loaded(const test::Operands& in, int at) {
  using Int = IntOf<Float>;
  return {load<Float>(&in.x[at]),        load<Float>(&in.y[at]),
          load<Float>(&in.z[at]),        load<Float>(&in.number[at]),
          load<Float>(&in.unit[at]),     load<Float>(&in.positive[at]),
          load<Float>(&in.exponent[at]), load<Int>(&in.i[at]),
          load<Int>(&in.j[at]),          load<Int>(&in.k[at]),
          load<Int>(&in.l[at]),          load<Int>(&in.m[at]),
          load<Int>(&in.n[at]),          in};
}

/// Results are turned into ints one at a time, so that no operation vouches for itself.
template <class Float, class Result>
SCANLIGHT_INLINE void write_bits(Result result, int* to) {
  if constexpr (std::is_same_v<Result, BoolOf<Float>>) {
    for (int lane = 0; lane < lanes_in<Float>; ++lane)
      to[lane] = static_cast<int>(lane_bits(result) >> lane & 1);
  } else if constexpr (std::is_same_v<Result, Float>) {
    for (const float value : spill(result))
      *to++ = std::isnan(value) ? -1 : std::bit_cast<int>(value);
  } else {
    store(result, to);
  }
}

template <class Float, class Formula>
test::Row<int> run(const test::Operands& in) {
  test::Row<int> bits{};
  for (int at = 0; at < test::most_lanes; at += lanes_in<Float>)
    write_bits<Float>(Formula{}(loaded<Float>(in, at)), &bits[at]);
  return bits;
}

template <class Formula>
test::Lanewise lanewise(std::string_view name, Formula /*formula*/) {
  return {name, run<float, Formula>, run<Floats, Formula>, run<BlockFloats, Formula>};
}

// A lambda must be told its target.
#ifdef SCANLIGHT_WIDE
#define FORMULA(name, ...) lanewise(name, [](const auto& in) HWY_ATTR { return __VA_ARGS__; })
#else
#define FORMULA(name, ...) lanewise(name, [](const auto& in) { return __VA_ARGS__; })
#endif
#define OPERATION(...) FORMULA(#__VA_ARGS__, __VA_ARGS__)

inline std::vector<test::Lanewise> lanewise_operations() {
  return {
      OPERATION(in.x + in.y),
      OPERATION(in.x - in.y),
      OPERATION(in.x * in.y),
      OPERATION(in.x / in.y),
      OPERATION(-in.x),
      OPERATION(abs(in.x)),
      OPERATION(sqrt(in.x)),
      OPERATION(floor(in.x)),
      OPERATION(mul_add(in.x, in.y, in.z)),
      OPERATION(mul_add(in.x, in.y, -(in.x * in.y))),  // not 0 only if fused
      OPERATION(in.x * in.y + in.z),                   // never fused
      OPERATION(in.x * in.all.y[0]),
      OPERATION(in.i & in.all.j[0]),

      // Only a NaN on the left is promised to give way. Adding 0 makes the two zeros alike.
      OPERATION(min(in.x, in.number) + 0.0f),
      OPERATION(max(in.x, in.number) + 0.0f),
      FORMULA("clamp", clamp(in.x, 0.25f, 0.75f)),
#if HWY_ARCH_X86  // NEON has its own ideas about a NaN on the right, and about 0 against -0
      OPERATION(min(in.x, in.y)),
      OPERATION(max(in.x, in.y)),
#endif

      OPERATION(in.m + in.n),
      OPERATION(in.m - in.n),
      OPERATION(in.m * in.n),
      OPERATION(-in.m),
      OPERATION(abs(in.i | 1)),
      OPERATION(min(in.i, in.j)),
      OPERATION(max(in.i, in.j)),
      OPERATION(in.i & in.j),
      OPERATION(in.i | in.j),
      OPERATION(in.i >> (in.j & 31)),
      OPERATION(in.i >> (in.all.j[0] & 31)),
      OPERATION(in.i << (in.all.j[0] & 31)),
      OPERATION(wrapping_determinant(in.i, in.j, in.k, in.l)),

      OPERATION(in.x == in.y),
      OPERATION(in.x != in.y),
      OPERATION(in.x < in.y),
      OPERATION(in.x > in.y),
      OPERATION(in.x <= in.y),
      OPERATION(in.x >= in.y),
      OPERATION(in.i == in.j),
      OPERATION(in.i != in.j),
      OPERATION(in.i < in.j),
      OPERATION(in.i > in.j),
      OPERATION(in.i <= in.j),
      OPERATION(in.i >= in.j),
      OPERATION(in.x < in.y && in.i < in.j),
      OPERATION(in.x < in.y || in.i < in.j),
      OPERATION(!(in.x < in.y)),
      OPERATION(select(in.i < in.j, in.x, in.y)),
      OPERATION(select(in.x < in.y, in.i, in.j)),

      OPERATION(to_float(in.i)),
      OPERATION(bits_of(in.x)),
      OPERATION(float_from_bits(in.i)),
      FORMULA("nearest_int", nearest_int(in.exponent)),
      OPERATION(odd_bytes(in.i)),
      OPERATION(byte_pair_weights(in.i)),
      OPERATION(lerp_byte_pairs(in.i & 0x00FF00FF, in.j & 0x00FF00FF, byte_pair_weights(in.k))),

      // These sizes reach each way of looking up, whatever the number of lanes.
      OPERATION(gather(in.all.i.data(), in.j & 31)),
      OPERATION(look_up<4>(in.all.i.data(), in.j & 3)),
      OPERATION(look_up<8>(in.all.x.data(), in.j & 7)),
      OPERATION(look_up<16>(in.all.i.data(), in.j & 15)),
      OPERATION(look_up<32>(in.all.x.data(), in.j & 31)),
      OPERATION(look_up<64>(in.all.table.data(), in.j & 63)),
      OPERATION(look_up<128>(in.all.table.data(), in.j & 127)),

      // maths_test.cpp asks for these by name.
      FORMULA("log2", log2(in.positive)),
      FORMULA("log2_in_128ths", log2_in_128ths(max(in.positive, 1.0f))),
      FORMULA("exp2", exp2(in.exponent)),
      FORMULA("power", power(in.unit + 0.5f, in.exponent * 0.5f)),
      FORMULA("decode_srgb", decode_srgb(in.unit)),
      FORMULA("encode_srgb", encode_srgb(in.unit)),
      FORMULA("to_byte", to_byte(in.unit)),
      FORMULA("from_byte", from_byte(in.i & 255)),
      FORMULA("unpack red", unpack(in.i).color.x),
      FORMULA("straight red", straight(unpack(in.i)).x),
      FORMULA("repack", pack(unpack(in.i))),
      FORMULA("lerp",
              pack(color_of(lerp(to_texel(in.i), to_texel(in.j), byte_pair_weights(in.k))))),
  };
}

#undef OPERATION
#undef FORMULA

SCANLIGHT_END_TARGET
