#pragma once

// log2, exp2 and power as polynomials. The C library's would differ between machines, and could
// not run in lanes. The coefficients are least-squares fits at Chebyshev nodes.

#include "lanes/lanes.hpp"

SCANLIGHT_BEGIN_TARGET

/// For x > 0. Relative error below 6e-5, even close to x = 1, where highlights need it.
template <class Float>
SCANLIGHT_INLINE Float log2(Float x) {
  // x = 2^exponent * (1 + t), with 1 + t between sqrt(1/2) and sqrt(2).
  const IntOf<Float> exponent = (bits_of(x) - bits_of(0.70710678f)) >> 23;
  const Float t = float_from_bits(bits_of(x) - (exponent << 23)) - 1.0f;
  Float series = mul_add(t, 0.249390607f, -0.389425617f);
  series = mul_add(t, series, 0.485823412f);
  series = mul_add(t, series, -0.720644513f);
  series = mul_add(t, series, 1.44263934f);
  return mul_add(t, series, to_float(exponent));
}

/// 128 * log2(x) for x >= 1, to within 1.6, and exact at powers of two. A float's bits, read as an
/// integer, are its logarithm joined up with straight lines. A parabola over each line makes up
/// most of the difference.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> log2_in_128ths(Float x) {
  const IntOf<Float> straight = bits_of(x) - bits_of(1.0f);  // in units of 2^-23
  const IntOf<Float> fraction = (straight >> 14) & 511;
  const IntOf<Float> parabola = fraction * (512 * 11 - fraction * 11);
  return (straight + 0x8000 + parabola) >> 16;
}

/// For x from -126 to 127. Relative error below 1e-5.
template <class Float>
SCANLIGHT_INLINE Float exp2(Float x) {
  // x = whole + t, with t between -1/2 and 1/2. The whole part goes straight into the exponent.
  const Float rounded = x + rounding_constant;
  const Float t = x - (rounded - rounding_constant);
  Float series = mul_add(t, 0.00960848301f, 0.0558368811f);
  series = mul_add(t, series, 0.240234317f);
  series = mul_add(t, series, 0.693136908f);
  return mul_add(t, series, 1.0f) * float_from_bits((bits_of(rounded) << 23) + bits_of(1.0f));
}

/// For base > 0, and a result that a float can hold.
template <class Float>
SCANLIGHT_INLINE Float power(Float base, Float exponent) {
  return exp2(exponent * log2(base));
}

SCANLIGHT_END_TARGET
