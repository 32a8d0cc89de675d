// power.hpp, pixel.hpp and texel.hpp against the maths, within the errors that they promise.

#include <doctest/doctest.h>

#include <functional>

#include "lanes/operands.hpp"

namespace {

using test::Operands;

/// Is given the bits of one lane's result.
using Rule = std::function<bool(const Operands& in, int lane, int bits)>;

void check_rule(const std::string& name, const Rule& holds) {
  for (const test::Target& target : test::targets()) {
    const auto& operations = target.operations.lanewise;
    const auto operation =
        std::ranges::find(operations, std::string_view{name}, &test::Lanewise::name);
    REQUIRE(operation != operations.end());
    int wrong = 0;
    for (const Operands& in : test::many_operands()) {
      const test::Row<int> bits = operation->two_registers(in);
      for (int lane = 0; lane < test::most_lanes; ++lane)
        wrong += holds(in, lane, bits[lane]) ? 0 : 1;
    }
    CHECK_MESSAGE(wrong == 0, target.name, ": ", name);
  }
}

bool is_near(int bits, double expected, double relative_error) {
  return std::abs(std::bit_cast<float>(bits) - expected) <= relative_error * std::abs(expected);
}

double channel(int pixel, int shift) { return pixel >> shift & 255; }

constexpr double log2_error = 6e-5, exp2_error = 1e-5, float_error = 3e-7;

/// An error in the logarithm is multiplied by the exponent.
double power_error(double base, double exponent) {
  return exp2_error + log2_error * std::abs(exponent * std::log(base));
}

}  // namespace

TEST_CASE("log2, exp2 and power are as close as they promise") {
  check_rule("log2", [](const Operands& in, int lane, int bits) {
    return is_near(bits, std::log2(double{in.positive[lane]}), log2_error);
  });
  check_rule("log2_in_128ths", [](const Operands& in, int lane, int result) {
    return std::abs(result - 128 * std::log2(std::max(double{in.positive[lane]}, 1.0))) < 1.6;
  });
  check_rule("exp2", [](const Operands& in, int lane, int bits) {
    return is_near(bits, std::exp2(double{in.exponent[lane]}), exp2_error);
  });
  check_rule("power", [](const Operands& in, int lane, int bits) {
    const double base = in.unit[lane] + 0.5f, exponent = in.exponent[lane] / 2;
    return is_near(bits, std::pow(base, exponent), power_error(base, exponent));
  });
}

TEST_CASE("the sRGB curve is the standard's, to a fiftieth of a level") {
  constexpr double error = 0.02 / 255;
  check_rule("decode_srgb", [](const Operands& in, int lane, int bits) {
    const double v = in.unit[lane];
    const double expected = v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
    return std::abs(std::bit_cast<float>(bits) - expected) <= error;
  });
  check_rule("encode_srgb", [](const Operands& in, int lane, int bits) {
    const double v = in.unit[lane];
    const double expected = v <= 0.0031308 ? v * 12.92 : 1.055 * std::pow(v, 1 / 2.4) - 0.055;
    return std::abs(std::bit_cast<float>(bits) - expected) <= error;
  });
}

TEST_CASE("clamping washes NaN out, and rounding goes to the nearest, with halves to even") {
  check_rule("clamp", [](const Operands& in, int lane, int bits) {
    return is_near(bits, std::isnan(in.x[lane]) ? 0.25f : std::clamp(in.x[lane], 0.25f, 0.75f), 0);
  });
  check_rule("nearest_int", [](const Operands& in, int lane, int bits) {
    return bits == std::lrint(in.exponent[lane]);
  });
}

TEST_CASE("colours become bytes, and bytes colours") {
  check_rule("to_byte", [](const Operands& in, int lane, int byte) {
    const double excess = byte - 255.0 * in.unit[lane];
    return excess > -0.5 && excess < 0.5011;  // its scale is a thousandth of a level high
  });
  check_rule("from_byte", [](const Operands& in, int lane, int bits) {
    return is_near(bits, channel(in.i[lane], 0) / 255, float_error);
  });
  check_rule("unpack red", [](const Operands& in, int lane, int bits) {
    return is_near(bits, channel(in.i[lane], 16) / 255, float_error);
  });
  check_rule("straight red", [](const Operands& in, int lane, int bits) {
    const double alpha = channel(in.i[lane], 24);
    if (alpha == 0) return std::isfinite(std::bit_cast<float>(bits));
    return is_near(bits, channel(in.i[lane], 16) / alpha, float_error);
  });
  check_rule("repack", [](const Operands& in, int lane, int pixel) { return pixel == in.i[lane]; });
}

TEST_CASE("blending two texels rounds each channel to the nearest byte") {
  check_rule("lerp", [](const Operands& in, int lane, int pixel) {
    return std::ranges::all_of(std::array{0, 8, 16, 24}, [&](int shift) {
      const double from = channel(in.i[lane], shift), to = channel(in.j[lane], shift);
      return channel(pixel, shift) ==
             std::floor(from + (to - from) * channel(in.k[lane], 0) / 256 + 0.5);
    });
  });
}
