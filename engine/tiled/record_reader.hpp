#pragma once

// Turns a block of record numbers back into planes and materials, a lane for each pixel.

#include "tiled/block_lists.hpp"

SCANLIGHT_BEGIN_TARGET

/// Every lane has the same record, as in most blocks of a close-up.
struct OneRecord {
  int number;

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> read(const float* table) const {
    const float* quad = table + number;
    return {quad[0], quad[1], quad[2], quad[3]};
  }
};

/// A block that one edge crosses.
struct TwoRecords {
  OneRecord first, second;
  BlockBools in_first;

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> read(const float* table) const {
    const Quad<BlockFloats> one = first.read(table), other = second.read(table);
    return {select(in_first, one.a, other.a), select(in_first, one.b, other.b),
            select(in_first, one.c, other.c), select(in_first, one.d, other.d)};
  }
};

struct ManyRecords {
  const int* numbers;

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> read(const float* table) const {
    return gather_quads<BlockFloats>(table, numbers);
  }
};

/// Answers as TrianglePlanes does, but fetches each plane only when it is asked for.
template <class Lanes>
struct RecordPlanes {
  static constexpr bool affine = false;

  Lanes lanes;
  const float* table;
  const Draw& draw;
  BlockFloats origin_x, origin_y;

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> part(int index) const {
    return lanes.read(table + std::ptrdiff_t{index} * Records::part_stride);
  }

  [[nodiscard]] SCANLIGHT_INLINE Plane<BlockFloats> channel(Channel channel) const {
    const Quad<BlockFloats> quad = part(1 + draw.interpolated.place_of(channel));
    return {quad.a, quad.b, quad.c};
  }

  [[nodiscard]] SCANLIGHT_INLINE Rgba<BlockFloats> constant(Channel first) const {
    const Quad<BlockFloats> quad =
        part(1 + draw.interpolated.size() + draw.constant.place_of(first) / 3);
    return {{quad.a, quad.b, quad.c}, quad.d};
  }

  [[nodiscard]] SCANLIGHT_INLINE DepthPlane<BlockFloats> depth() const {
    const Quad<BlockFloats> quad = part(1 + draw.interpolated.size() + draw.constant.size() / 3);
    return {{quad.a, quad.b, quad.c}, quad.d, quad.d};
  }
};

class RecordReader {
 public:
  /// Call at the start of a frame's tile.
  void forget() { draw_ = none; }

  /// Calls shader(draw, surface, planes, lanes) for groups of lanes that can be shaded together,
  /// until each of the `wanted` lanes has been in one.
  template <class Kind, class Shader>
  SCANLIGHT_INLINE void shade(const Tile& tile, BlockInts records, BlockBools wanted,
                              Shader& shader) {
    const int first = first_of(records, wanted);
    if (any(wanted && records != first)) {
      shade_many<Kind>(tile, first, records, wanted, shader);
    } else {
      shade_few<Kind>(tile, first, OneRecord{first}, wanted, shader);
    }
  }

  /// When the lanes are known to belong to one draw, that of `record`.
  template <class Kind, class Lanes, class Shader>
  SCANLIGHT_INLINE void shade_few(const Tile& tile, int record, const Lanes& records,
                                  BlockBools lanes, Shader& shader) {
    const float* table = tile.records.table();
    const Draw& draw = draw_of(tile, record);
    if (needs_surface(Kind::stand_in(draw))) use_surface_of(draw);
    const Quad<BlockFloats> header = records.read(table);
    shader(Kind::stand_in(draw), surface_,
           RecordPlanes<Lanes>{records, table, Kind::stand_in(draw), header.a, header.b}, lanes);
  }

  /// `first` is the record of one of the `waiting` lanes.
  template <class Kind, class Shader>
  SCANLIGHT_INLINE void shade_many(const Tile& tile, int first, BlockInts records,
                                   BlockBools waiting, Shader& shader) {
    const float* table = tile.records.table();
    for (;; first = first_of(records, waiting)) {
      const int tag = tile.records.tag(first);
      const Draw& draw = Kind::stand_in(draw_of(tile, first));
      // Lanes that aren't wanted read the first one's record, which is sure to be there.
      auto numbers = spill(select(waiting, records, BlockInts(first)));
      const Quad<BlockFloats> header = read_header<Kind>(table, draw, {numbers.data()});
      const BlockInts tags = bits_of(header.c);
      const bool one_draw = all(tags == tag);
      BlockBools lanes = waiting;
      if (!Kind::known && !one_draw) {
        const int must_match = (tag & unique_kind) == unique_kind ? -1 : unique_kind;
        lanes = waiting && (tags & must_match) == (tag & must_match);
        numbers = spill(select(lanes, records, BlockInts(first)));
      }
      if (needs_surface(draw)) {
        one_draw || draw.textured ? use_surface_of(draw_of(tile, first))
                                  : gather_surfaces(*tile.frame, tags >> kind_bits);
      }
      shader(draw, surface_,
             RecordPlanes<ManyRecords>{{numbers.data()}, table, draw, header.a, header.b}, lanes);
      waiting = waiting && !lanes;
      if (Kind::known || one_draw || !any(waiting)) return;
    }
  }

 private:
  static constexpr int none = -1;

  static SCANLIGHT_INLINE int first_of(BlockInts records, BlockBools lanes) {
    return spill(records)[std::countr_zero(lane_bits(lanes))];
  }

  static const Draw& draw_of(const Tile& tile, int record) {
    return tile.frame->draws[tile.records.tag(record) >> kind_bits];
  }

  /// From the copy beside the planes, where those are sure to be gathered anyway.
  template <class Kind>
  static SCANLIGHT_INLINE Quad<BlockFloats> read_header(const float* table, const Draw& draw,
                                                        ManyRecords records) {
    if (!Kind::known || draw.interpolated.size() < 3) return records.read(table);
    constexpr std::ptrdiff_t stride = Records::part_stride;
    return {records.read(table + stride).d, records.read(table + 2 * stride).d,
            records.read(table + 3 * stride).d, 0.0f};
  }

  /// Opaque flat and Gouraud colours were finished at the vertices.
  static SCANLIGHT_INLINE bool needs_surface(const Draw& draw) {
    return draw.paint == Paint::phong || draw.paint == Paint::unlit || draw.textured ||
           draw.pass != Pass::opaque;
  }

  SCANLIGHT_INLINE void use_surface_of(const Draw& draw) {
    if (draw.index == draw_) return;
    surface_ = surface_of<BlockFloats>(draw);
    draw_ = draw.index;
  }

  SCANLIGHT_INLINE void gather_surfaces(const FrameData& frame, BlockInts draw_indices) {
    const auto indices = spill(draw_indices * floats_per_surface);
    const ManyRecords lanes{indices.data()};
    surface_ =
        surface_from<BlockFloats>(lanes.read(frame.surfaces), lanes.read(frame.surfaces + 4),
                                  lanes.read(frame.surfaces + 8), lanes.read(frame.surfaces + 12));
    draw_ = none;
  }

  Surface<BlockFloats> surface_;
  int draw_ = none;  // whose surface that is, if it is the same in every lane
};

SCANLIGHT_END_TARGET
