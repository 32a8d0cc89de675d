#pragma once

// Stage 5 for lines and points. They too come out as a span for each scanline.
//
// A steep line has `width` pixels in each row whose centre it passes, and a shallow one has `width`
// in each such column: the pixels that Bresenham's algorithm picks. Which end is first is no
// matter.

#include "pipeline/edge_walk.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Int>
struct LineEdge {
  Int first_row, end_row;
  Edge<Int> edge;
  Int reach;  ///< Half the width, in subpixels, for a shallow line; 0 for a steep one.
  Int width;
};

template <class Float>
SCANLIGHT_INLINE LineEdge<IntOf<Float>> line_edge(const Draw& draw, const Corners<Float>& corners) {
  using Int = IntOf<Float>;
  const Int half_width = draw.line_width * half_pixel;
  Point<Int> top{corners[0].x, corners[0].y};
  Point<Int> bottom{corners[1].x, corners[1].y};
  sort_by_y(top, bottom);
  if (draw.primitive == Primitive::points) {  // a square: a line as long as it is wide
    top.y = top.y - half_width;
    bottom.y = bottom.y + half_width;
  }

  Edge<Int> edge = edge_between(top, bottom);
  const BoolOf<Int> steep = edge.dy >= abs(edge.dx);
  edge.x = select(steep, edge.x - half_width, edge.x);  // a steep line is walked by its left side
  const Int reach = select(steep, Int(0), half_width);
  return {first_pixel_from(top.y - reach), first_pixel_from(bottom.y + reach), edge, reach,
          draw.line_width};
}

/// Like `crossing`, but above the line it gives the top end and below it the bottom end.
template <class Int>
SCANLIGHT_INLINE Int crossing_or_end(const Edge<Int>& edge, Int y) {
  const Int bottom = edge.y + edge.dy;
  const Int within = crossing(edge, clamp(y, edge.y, bottom));
  return select(y < edge.y, first_pixel_from(edge.x),
                select(y < bottom, within, first_pixel_from(edge.x + edge.dx)));
}

/// For a row from `first_row` up to `end_row`.
template <class Int>
SCANLIGHT_INLINE Span<Int> span_at(const LineEdge<Int>& line, Int row) {
  const Int enters = crossing_or_end(line.edge, center_of(row) - line.reach);
  const Int leaves = crossing_or_end(line.edge, center_of(row) + line.reach);
  return {min(enters, leaves), select(line.reach == 0, enters + line.width, max(enters, leaves))};
}

SCANLIGHT_END_TARGET
