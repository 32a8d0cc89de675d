#pragma once

// Which draws can share a vector of pixels, and the commonest kinds, known at compile time.

#include "pipeline/draw.hpp"

namespace scanlight {

/// A tag is a draw's index above its kind. Draws of one kind differ only in their materials'
/// numbers, so their pixels can share a vector. A draw of the unique kind shares with no other.
inline constexpr int kind_bits = 9;
inline constexpr int unique_kind = (1 << kind_bits) - 1;

constexpr int kind_of(const Draw& draw) {
  if (draw.textured || draw.vertex_alpha || draw.shader != nullptr) return unique_kind;
  const int colors_and_highlight =
      is_lit_already(draw) ? 0 : (draw.vertex_colors ? 8 : 0) | (draw.shiny ? 16 : 0);
  return static_cast<int>(draw.paint) | colors_and_highlight | (draw.depth_is_moved ? 32 : 0) |
         (static_cast<int>(draw.alpha_mode) & 3) << 6 | (draw.shadows > 0 || draw.fogged ? 256 : 0);
}

constexpr int tag_of(const Draw& draw) { return draw.index << kind_bits | kind_of(draw); }

/// The kind that some draws share, or the unique kind if they differ.
class SharedKind {
 public:
  void include(const Draw& draw) {
    kind_ = kind_ == none || kind_ == kind_of(draw) ? kind_of(draw) : unique_kind;
  }

  template <class Kind>
  [[nodiscard]] bool is() const {
    return kind_ == kind_of(Kind::constant);
  }

 private:
  static constexpr int none = -1;
  int kind_ = none;
};

/// The stages ask each draw what it needs.
struct AnyKind {
  static constexpr bool known = false;
  static const Draw& stand_in(const Draw& draw) { return draw; }
};

/// Untextured. The stages are handed a constant draw of the same kind, so the compiler
/// answers their questions and leaves only the arithmetic.
template <Paint paint, Pass pass = Pass::opaque>
struct PlainKind {
  static constexpr bool known = true;
  static constexpr Draw constant = [] {
    Draw draw;
    draw.paint = paint;
    draw.pass = pass;
    draw.alpha_mode = pass == Pass::layer ? AlphaMode::blend : AlphaMode::opaque;
    draw.shiny = true;
    choose_channels(draw);
    return draw;
  }();
  static constexpr const Draw& stand_in(const Draw& /*draw*/) { return constant; }
};

}  // namespace scanlight
