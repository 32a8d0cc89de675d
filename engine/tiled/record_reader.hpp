#pragma once

// Turns a block of record numbers back into planes and materials, a lane for each pixel.

#include "tiled/tile.hpp"

SCANLIGHT_BEGIN_TARGET

inline constexpr int block_size = lanes_in<BlockFloats>;

class RecordReader {
 public:
  TrianglePlanes<BlockFloats> planes;
  Surface<BlockFloats> surface;

  /// Call when the records have changed.
  void forget() { record_ = draw_ = none; }

  struct Group {
    const Draw& draw;
    BlockBools lanes;
  };

  /// Reads the first of the `wanted` lanes, and all the others that can be shaded along with it.
  SCANLIGHT_INLINE Group read(const Tile& tile, BlockInts records, BlockBools wanted) {
    const int first = spill(records)[std::countr_zero(lane_bits(wanted))];
    const int tag = tile.records.tag(first);
    const Draw& draw = tile.frame->draws[tag >> Records::kind_bits];

    if (!any(wanted &&
             records != first)) {  // inside one triangle, as most blocks of a close-up are
      if (first != record_) read_planes(tile.records, draw, first);
      record_ = first;
      use_surface_of(draw);
      return {draw, wanted};
    }

    // Lanes that aren't wanted read the first one's record, which is sure to be there.
    record_ = none;
    auto numbers = spill(select(wanted, records, BlockInts(first)));
    const BlockInts tags = read_origin(tile.records, numbers.data());
    if (all(tags == tag)) {
      use_surface_of(draw);
    } else {
      const int must_match =
          (tag & Records::unique_kind) == Records::unique_kind ? -1 : Records::unique_kind;
      wanted = wanted && (tags & must_match) == (tag & must_match);
      numbers = spill(select(wanted, records, BlockInts(first)));
      gather_surfaces(*tile.frame, draw, tags >> Records::kind_bits);
    }
    read_later_quads(tile.records, draw, numbers.data());
    return {draw, wanted};
  }

 private:
  static constexpr int none = -1;

  static SCANLIGHT_INLINE Quad<BlockFloats> quads_at(const Quad<float>* table, int record) {
    const Quad<float>& quad = table[record];
    return {quad.a, quad.b, quad.c, quad.d};
  }

  static SCANLIGHT_INLINE Quad<BlockFloats> quads_at(const Quad<float>* table, const int* records) {
    return gather_quads<BlockFloats>(table, records);
  }

  SCANLIGHT_INLINE void read_planes(const Records& records, const Draw& draw, int record) {
    read_origin(records, record);
    read_later_quads(records, draw, record);
  }

  /// Returns the tags.
  template <class Numbers>
  SCANLIGHT_INLINE BlockInts read_origin(const Records& records, Numbers numbers) {
    const Quad<BlockFloats> header = quads_at(records.table(), numbers);
    planes.origin_x = header.a;
    planes.origin_y = header.b;
    return bits_of(header.c);
  }

  template <class Numbers>
  SCANLIGHT_INLINE void read_later_quads(const Records& records, const Draw& draw,
                                         Numbers numbers) {
    int part = 1;
    if (needs_depth_plane(draw)) {
      const Quad<BlockFloats> quad = quads_at(records.table(part++), numbers);
      planes.depth = {quad.a, quad.b, quad.c};
      planes.farthest = quad.d;
    }
    for (const Channel channel : draw.interpolated) {
      const Quad<BlockFloats> quad = quads_at(records.table(part++), numbers);
      planes.channels[channel] = {quad.a, quad.b, quad.c};
    }
    for (int i = 0; i < draw.constant.size(); i += 4) {
      const Quad<BlockFloats> quad = quads_at(records.table(part++), numbers);
      planes.channels[draw.constant.padded(i)].value = quad.a;
      planes.channels[draw.constant.padded(i + 1)].value = quad.b;
      planes.channels[draw.constant.padded(i + 2)].value = quad.c;
      planes.channels[draw.constant.padded(i + 3)].value = quad.d;
    }
  }

  /// Opaque flat and Gouraud colours were finished at the vertices.
  static bool needs_surface(const Draw& draw) {
    return draw.paint == Paint::phong || draw.paint == Paint::unlit || draw.textured ||
           draw.pass != Pass::opaque;
  }

  SCANLIGHT_INLINE void use_surface_of(const Draw& draw) {
    if (draw.index == draw_ || !needs_surface(draw)) return;
    surface = surface_of<BlockFloats>(draw);
    draw_ = draw.index;
  }

  SCANLIGHT_INLINE void gather_surfaces(const FrameData& frame, const Draw& draw,
                                        BlockInts draw_indices) {
    if (draw.textured) use_surface_of(draw);  // it shares with no other
    if (draw.textured || !needs_surface(draw)) return;
    const auto indices = spill(draw_indices << 2);
    surface = surface_from<BlockFloats>(
        quads_at(frame.surfaces, indices.data()), quads_at(frame.surfaces + 1, indices.data()),
        quads_at(frame.surfaces + 2, indices.data()), quads_at(frame.surfaces + 3, indices.data()));
    draw_ = none;
  }

  // What `planes` and `surface` hold, if it is the same in every lane.
  int record_ = none;
  int draw_ = none;
};

SCANLIGHT_END_TARGET
