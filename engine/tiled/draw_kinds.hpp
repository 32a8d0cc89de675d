#pragma once

// Which draws can share a vector of pixels, and the commonest kinds, known at compile time.

#include "pipeline/modes/shading.hpp"

namespace scanlight {

/// A tag is a draw's index above its kind. Draws of one kind differ only in their materials'
/// numbers, so their pixels can share a vector. A draw with the unique bits shares with no other.
inline constexpr int kind_bits = 9;
inline constexpr int kind_mask = (1 << kind_bits) - 1;
inline constexpr int unique_bits = 7;
inline constexpr int moved_depth_bit = 1 << 3;

constexpr int kind_of(const Draw& draw) {
  const int moved = draw.depth_is_moved ? moved_depth_bit : 0;
  if (!draw.mapped.empty() || draw.vertex_alpha || draw.shader != nullptr)
    return unique_bits | moved;
  if (draw.pass == Pass::depth_only) return (unique_bits - 1) | moved;
  const bool color_is_finished = is_lit_before_spans(draw) && !needs_light_at_pixels(draw);
  const int colors_and_highlight =
      color_is_finished ? 0 : (draw.vertex_colors ? 16 : 0) | (draw.shiny ? 32 : 0);
  return static_cast<int>(draw.shading) | moved | colors_and_highlight |
         (static_cast<int>(draw.alpha_mode) & 3) << 6 | (draw.shadows > 0 ? 256 : 0);
}

constexpr int tag_of(const Draw& draw) { return draw.index << kind_bits | kind_of(draw); }
constexpr bool is_unique(int tag) { return (tag & unique_bits) == unique_bits; }

/// The kind that some draws share, or a unique kind if they differ.
class SharedKind {
 public:
  void include(const Draw& draw) {
    kind_ = kind_ == none || kind_ == kind_of(draw) ? kind_of(draw) : unique_bits;
  }

  template <class Kind>
  [[nodiscard]] bool is() const {
    return kind_ == kind_of(Kind::constant);
  }

 private:
  static constexpr int none = -1;
  int kind_ = none;
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

/// The stages ask each draw what it needs.
struct AnyKind {
  static constexpr bool known = false;
  static const Draw& stand_in(const Draw& draw) { return draw; }
};

/// The stages are handed a constant draw of the same kind, so the compiler answers their questions
/// and leaves only the arithmetic.
template <Mode shading, Pass pass, Map... maps>
struct KnownKind {
  static constexpr bool known = true;
  static constexpr Draw constant = [] {
    Draw draw;
    draw.shading = shading;
    draw.pass = pass;
    draw.alpha_mode = pass == Pass::layer ? AlphaMode::blend : AlphaMode::opaque;
    draw.shiny = true;
    draw.mapped = {maps...};
    draw.uv_count = draw.mapped.empty() ? 0 : 1;
    // Phong shading asks each light whether it casts shadows. All that they need of the draw is
    // its depth plane, which any draw with maps has.
    draw.shadows = shading == Mode::phong && !draw.mapped.empty() ? 1 : 0;
    choose_varyings(draw);
    return draw;
  }();
  static constexpr const Draw& stand_in(const Draw& /*draw*/) { return constant; }

  /// Whether that will do for a draw that has won its samples, so that its alpha no longer matters.
  static bool fits(const Draw& draw) {
    return draw.shading == shading && draw.mapped == constant.mapped && draw.uv_count == 1 &&
           !draw.vertex_colors && !draw.vertex_alpha && draw.shader == nullptr &&
           !draw.depth_is_moved && (shading == Mode::phong || draw.shadows == 0);
  }
};

template <Mode shading>
using PlainKind = KnownKind<shading, Pass::opaque>;

template <Mode shading, Map... maps>
using TexturedKind = KnownKind<shading, Pass::opaque, maps...>;

SCANLIGHT_END_TARGET
