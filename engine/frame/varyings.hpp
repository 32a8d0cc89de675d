#pragma once

// A varying is a value that the vertices of a triangle, or its polygon, hand on to its pixels.
// Each float of a draw's varyings has a numbered slot. Set-up and the drivers only loop over slots,
// so a new varying is a row here, a line that writes it and a line that reads it.

#include <array>
#include <cstdint>

#include "lanes/vec3.hpp"

namespace scanlight {

enum class Varying : std::uint8_t {
  uv,             ///< A copy for each different set and transform among the maps.
  lit_color,      ///< The finished colour of flat or Gouraud shading.
  diffuse_light,  ///< With `specular_light`, what they hand on when they can't finish it.
  specular_light,
  shadowed_light,  ///< A copy for each light that casts shadows: its diffuse and specular amounts.
  barycentric,     ///< The weights of corners b and c.
  normal,
  tangent,  ///< And its handedness.
  color,    ///< The mesh's own.
  alpha,
  count
};

inline constexpr std::size_t varying_count = static_cast<std::size_t>(Varying::count);

/// How many floats each has.
inline constexpr std::array<int, varying_count> varying_sizes{2, 3, 3, 3, 2, 2, 3, 4, 3, 1};

/// How a varying reaches a pixel. The slots are numbered in this order.
enum class Delivery : std::uint8_t {
  interpolated,  ///< Between the three vertices, by a plane.
  by_corner,     ///< The three vertices' values arrive as they are.
  constant,      ///< The polygon has one value. It takes three slots, which are read together.
};

/// Which varyings a draw has, and their slots.
class VaryingLayout {
 public:
  constexpr void add(Varying varying, Delivery delivery, int copies = 1) {
    Row& added = rows_[index(varying)];
    added = {ends_[index(delivery)], delivery, true};
    const int slots = copies * size_of(varying);
    for (Row& row : rows_) row.first_slot += row.delivery > delivery ? slots : 0;
    for (std::size_t later = index(delivery); later < ends_.size(); ++later) ends_[later] += slots;
  }

  [[nodiscard]] constexpr bool has(Varying varying) const { return rows_[index(varying)].present; }

  [[nodiscard]] constexpr Delivery delivery(Varying varying) const {
    return rows_[index(varying)].delivery;
  }

  /// That of the varying's first float.
  [[nodiscard]] constexpr int slot(Varying varying, int copy = 0) const {
    return rows_[index(varying)].first_slot + copy * size_of(varying);
  }

  /// One past the last slot that is delivered this way.
  [[nodiscard]] constexpr int end(Delivery delivery) const { return ends_[index(delivery)]; }

  /// Set-up makes a triple of floats from each slot, so the triples are numbered as the slots are.
  /// But the constants, which come last, make one triple from three slots.
  [[nodiscard]] constexpr int constant_triple(Varying varying, int copy) const {
    const int first = end(Delivery::by_corner);
    return first + (slot(varying, copy) - first) / 3;
  }

  [[nodiscard]] constexpr int slot_count() const { return ends_.back(); }

 private:
  struct Row {
    int first_slot = 0;
    Delivery delivery = Delivery::interpolated;
    bool present = false;
  };

  template <class Enum>
  static constexpr std::size_t index(Enum value) {
    return static_cast<std::size_t>(value);
  }

  [[nodiscard]] constexpr int size_of(Varying varying) const {
    return delivery(varying) == Delivery::constant ? 3 : varying_sizes[index(varying)];
  }

  std::array<Row, varying_count> rows_{};
  std::array<int, 3> ends_{};
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// The planes of a varying's first three floats.
template <class Planes>
SCANLIGHT_INLINE auto three_planes(const Planes& planes, Varying varying) {
  using Plane = decltype(planes.plane(varying, 0));
  return Vec3<Plane>{planes.plane(varying, 0), planes.plane(varying, 1), planes.plane(varying, 2)};
}

/// Where a vertex or a polygon puts its varyings.
template <class Float>
struct VaryingWriter {
  const VaryingLayout& layout;
  float* slots;
  std::ptrdiff_t slot_stride;

  SCANLIGHT_INLINE void set(Varying varying, int component, Float value, int copy = 0) const {
    store(value, slots + (layout.slot(varying, copy) + component) * slot_stride);
  }

  SCANLIGHT_INLINE void set(Varying varying, const Vec3<Float>& value) const {
    set(varying, 0, value.x);
    set(varying, 1, value.y);
    set(varying, 2, value.z);
  }
};

SCANLIGHT_END_TARGET
