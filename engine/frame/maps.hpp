#pragma once

// A material's maps, ready to be sampled. Checking, binding, sampling, interleaving and explaining
// all loop over them. So a new map is a field of Material, a name here, a row in maps.cpp, and a
// line in effects/maps.hpp that says what its texel does.

#include <array>
#include <bit>
#include <cstdint>
#include <glm/glm.hpp>
#include <scanlight/material.hpp>
#include <string_view>

#include "prepared/attributes.hpp"
#include "prepared/prepared_texture.hpp"

namespace scanlight {

struct Draw;
struct View;

enum class Map : std::uint8_t {
  diffuse,
  normal,
  specular,
  emissive,
  opacity,
  occlusion,
  light,
  count
};

inline constexpr int map_count = static_cast<int>(Map::count);

[[nodiscard]] std::string_view name_of(Map map);

/// A set that a `for` loop can visit.
class MapSet {
 public:
  constexpr MapSet() = default;
  constexpr MapSet(std::initializer_list<Map> maps) {
    for (const Map map : maps) add(map);
  }

  constexpr void add(Map map) { bits_ |= bit(map); }
  [[nodiscard]] constexpr bool has(Map map) const { return (bits_ & bit(map)) != 0; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  constexpr bool operator==(const MapSet&) const = default;
  constexpr MapSet operator&(MapSet other) const {
    other.bits_ &= bits_;
    return other;
  }

  // A set is its own iterator: each step drops its first map.
  [[nodiscard]] constexpr MapSet begin() const { return *this; }
  [[nodiscard]] static constexpr MapSet end() { return {}; }
  constexpr Map operator*() const { return static_cast<Map>(std::countr_zero(bits_)); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  static constexpr unsigned bit(Map map) { return 1U << static_cast<unsigned>(map); }

  unsigned bits_ = 0;
};

/// Those that an alpha test needs.
inline constexpr MapSet alpha_maps{Map::diffuse, Map::opacity};

template <class Value>
struct PerMap {
  std::array<Value, map_count> values;

  Value& operator[](Map map) { return values[static_cast<std::size_t>(map)]; }
  const Value& operator[](Map map) const { return values[static_cast<std::size_t>(map)]; }
};

struct BoundMap {
  const MipChain* image;
  float strength;
  /// What `mip_alpha_cutoff` stands for in its mip levels. For most maps, just itself.
  float alpha_cutoff;
  Sampler sampler;
  std::uint8_t uv;     ///< Which copy of Varying::uv it follows.
  bool premultiplied;  ///< Its colours have been multiplied by their alpha.
};

/// Where one copy of Varying::uv comes from.
struct UvSource {
  Attribute u;
  glm::mat3x2 transform;

  bool operator==(const UvSource&) const = default;
};

/// Only the maps and the coordinates that the draw lists mean anything.
struct Maps : PerMap<BoundMap> {
  std::array<UvSource, map_count + 1> uv_sources;  ///< One more, for a user's shader.
};

/// Throws Error for a strength or a transform that makes no sense.
void validate_maps(const Material& material, std::size_t object_index);

/// The most that the maps can do to a draw's alpha.
[[nodiscard]] Transparency transparency_of_maps(const Draw& draw, const Material& material);

/// Which version of a texture a map needs. `alpha_mode` is not `automatic`.
[[nodiscard]] Reading reading_for(const Texture& texture, Meaning meaning, const Material& material,
                                  AlphaMode alpha_mode);

/// Gives a draw, whose mode and pass are settled, those of the material's maps that it can use.
void bind_maps(Draw& draw, const View& view, const Material& material, Maps& maps);

}  // namespace scanlight
