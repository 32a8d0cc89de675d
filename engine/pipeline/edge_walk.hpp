#pragma once

// Stage 5: walk down a triangle's edges, and find the span that each scanline has between them.
//
// The fill rule: a pixel is covered if its centre is inside, or exactly on a top or left edge.
// Ranges here include their start and exclude their end, which gives just that. All of it is exact,
// so two triangles that share an edge share out its pixels with no gap and no overlap.

#include "pipeline/setup.hpp"

SCANLIGHT_BEGIN_TARGET

/// Pixels from `left` up to, but not including, `right`.
template <class Int>
struct Span {
  Int left, right;
};

/// The first pixel whose centre is at or after a subpixel coordinate.
template <class Int>
SCANLIGHT_INLINE Int first_pixel_from(Int coordinate) {
  return (coordinate + (half_pixel - 1)) >> subpixel_bits;
}

template <class Int>
SCANLIGHT_INLINE Int center_of(Int pixel) {
  return (pixel << subpixel_bits) + half_pixel;
}

template <class Int>
struct Point {
  Int x, y;
};

/// In subpixels, pointing down the screen.
template <class Int>
struct Edge {
  Int x, y;
  Int dx, dy;
  FloatOf<Int> slope;  ///< dx / dy
};

template <class Int>
SCANLIGHT_INLINE Edge<Int> edge_between(const Point<Int>& top, const Point<Int>& bottom) {
  const Int dx = bottom.x - top.x;
  const Int dy = bottom.y - top.y;
  return {top.x, top.y, dx, dy, to_float(dx) / to_float(max(dy, 1))};
}

/// The first pixel whose centre is on or to the right of the edge, at a height within the edge.
///
/// A float finds the pixel whose centre is nearest to the edge. Which side of the edge that centre
/// lies on is then settled in integers. The products there can overflow, but the centre is at most
/// about half a pixel from the edge, so their difference is below 2^31 and survives the wrap.
template <class Int>
SCANLIGHT_INLINE Int crossing(const Edge<Int>& edge, Int y) {
  const Int down = y - edge.y;
  // nearest_int stops at 2^22, and an edge can run twice that far, so it is given half.
  const Int half_across = nearest_int(to_float(down) * edge.slope * 0.5f);
  const Int nearest = (edge.x + (half_across << 1)) >> subpixel_bits;
  const Int edge_is_right_by =
      wrapping_determinant(down, edge.dx, center_of(nearest) - edge.x, edge.dy);
  return select(edge_is_right_by > 0, nearest + 1, nearest);
}

template <class Int>
SCANLIGHT_INLINE void sort_by_y(Point<Int>& upper, Point<Int>& lower) {
  const BoolOf<Int> swap = lower.y < upper.y;
  const Point<Int> was_upper = upper;
  upper = {select(swap, lower.x, upper.x), min(lower.y, upper.y)};
  lower = {select(swap, was_upper.x, lower.x), max(was_upper.y, lower.y)};
}

/// One side of a triangle is a long edge from top to bottom; the other bends at the middle corner.
template <class Int>
struct TriangleEdges {
  Int first_row, end_row;
  Edge<Int> long_edge, upper_edge, lower_edge;
};

template <class Float>
SCANLIGHT_INLINE TriangleEdges<IntOf<Float>> triangle_edges(const Corners<Float>& corners) {
  Point<IntOf<Float>> top{corners[0].x, corners[0].y};
  Point<IntOf<Float>> middle{corners[1].x, corners[1].y};
  Point<IntOf<Float>> bottom{corners[2].x, corners[2].y};
  sort_by_y(top, middle);
  sort_by_y(middle, bottom);
  sort_by_y(top, middle);
  return {first_pixel_from(top.y), first_pixel_from(bottom.y), edge_between(top, bottom),
          edge_between(top, middle), edge_between(middle, bottom)};
}

/// Of the two short edges, the one that a height falls on.
template <class Int>
SCANLIGHT_INLINE Edge<Int> short_edge_at(const TriangleEdges<Int>& edges, Int y) {
  const Edge<Int>& upper = edges.upper_edge;
  const Edge<Int>& lower = edges.lower_edge;
  const BoolOf<Int> above = y < lower.y;
  return {select(above, upper.x, lower.x), select(above, upper.y, lower.y),
          select(above, upper.dx, lower.dx), select(above, upper.dy, lower.dy),
          select(above, upper.slope, lower.slope)};
}

/// For a row from `first_row` up to `end_row`.
template <class Int>
SCANLIGHT_INLINE Span<Int> span_at(const TriangleEdges<Int>& edges, Int row) {
  const Int y = center_of(row);
  const Int long_crossing = crossing(edges.long_edge, y);
  const Int short_crossing = crossing(short_edge_at(edges, y), y);
  return {min(long_crossing, short_crossing), max(long_crossing, short_crossing)};
}

SCANLIGHT_END_TARGET
