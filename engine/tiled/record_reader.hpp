#pragma once

// Turns a block of record numbers back into planes and materials, a lane for each pixel.

#include "tiled/block_lists.hpp"

SCANLIGHT_BEGIN_TARGET

/// Every lane has the same record, as in most blocks of a close-up.
struct OneRecord {
  int number;

  template <class Shape>
  static OneRecord of(const Tile& /*tile*/, const Block& block) {
    return {block.lowest_record};
  }

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> read(const float* table) const {
    const float* quad = table + number;
    return {quad[0], quad[1], quad[2], quad[3]};
  }
};

/// A block that one edge crosses.
struct TwoRecords {
  OneRecord first, second;
  BlockBools in_first;

  template <class Shape>
  static SCANLIGHT_INLINE TwoRecords of(const Tile& tile, const Block& block) {
    return {{block.lowest_record},
            {block.highest_record},
            block.records<Shape>(tile) == block.lowest_record};
  }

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

/// The same by a call. Shading for any kind of draw reads records in dozens of places, and a gather
/// written out at each would swamp the instruction cache and the compiler.
struct ManyRecordsByCall : ManyRecords {
  [[nodiscard]] SCANLIGHT_NOINLINE Quad<BlockFloats> read(const float* table) const {
    return ManyRecords::read(table);
  }
};

template <class Kind>
using ManyRecordsFor = std::conditional_t<Kind::known, ManyRecords, ManyRecordsByCall>;

/// A triangle's planes, as shading asks for them. Each is fetched only when it is asked for.
template <class Lanes>
struct RecordPlanes {
  static constexpr bool affine = false;
  static constexpr bool may_be_layer = true;

  Lanes lanes;
  const float* table;
  const Draw& draw;
  BlockFloats origin_x, origin_y;

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> part(int index) const {
    return lanes.read(table + std::ptrdiff_t{index} * Records::part_stride);
  }

  [[nodiscard]] SCANLIGHT_INLINE Quad<BlockFloats> triple(int index) const {
    return part(Records::first_varying_part(draw) + index);
  }

  [[nodiscard]] SCANLIGHT_INLINE Plane<BlockFloats> plane(Varying varying, int component,
                                                          int copy = 0) const {
    const Quad<BlockFloats> quad = triple(draw.varyings.slot(varying, copy) + component);
    return {quad.a, quad.b, quad.c};
  }

  [[nodiscard]] SCANLIGHT_INLINE Vec3<BlockFloats> corners(Varying varying, int component,
                                                           int copy = 0) const {
    const Quad<BlockFloats> quad = triple(draw.varyings.slot(varying, copy) + component);
    return {quad.a, quad.b, quad.c};
  }

  [[nodiscard]] SCANLIGHT_INLINE Vec3<BlockFloats> constant(Varying varying, int copy = 0) const {
    const Quad<BlockFloats> quad = triple(draw.varyings.constant_triple(varying, copy));
    return {quad.a, quad.b, quad.c};
  }

  [[nodiscard]] SCANLIGHT_INLINE DepthPlane<BlockFloats> depth() const {
    const Quad<BlockFloats> quad = part(Records::depth_part);
    return {{quad.a, quad.b, quad.c}, quad.d, quad.d};
  }
};

class RecordReader {
 public:
  /// Call at the start of a frame's tile.
  void forget() { draw_ = none; }

  /// Calls shader(draw, surface, planes, lanes) for groups of lanes that can be shaded together,
  /// until each of the `wanted` lanes has been in one. Where the lanes are of several draws,
  /// shader.sets_aside(draw, record, lanes) may return true to see to a group itself.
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
    const Draw& draw = tile.draw_of(record);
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
      const Draw& draw = Kind::stand_in(tile.draw_of(first));
      // Lanes that aren't wanted read the first one's record, which is sure to be there.
      auto numbers = spill(select(waiting, records, BlockInts(first)));
      const Quad<BlockFloats> header = read_header<Kind>(table, draw, {numbers.data()});
      const BlockInts tags = bits_of(header.c);
      const bool one_draw = all(tags == tag);
      BlockBools lanes = waiting;
      if (!Kind::known && !one_draw) {
        const int must_match = is_unique(tag) ? -1 : kind_mask;
        lanes = waiting && (tags & must_match) == (tag & must_match);
        numbers = spill(select(lanes, records, BlockInts(first)));
      }
      if (Kind::known || !is_set_aside(shader, draw, first, lanes)) {
        if (needs_surface(draw)) {
          one_draw || is_unique(tag) ? use_surface_of(tile.draw_of(first))
                                     : gather_surfaces(*tile.frame, tags >> kind_bits, draw.shiny);
        }
        shader(draw, surface_,
               RecordPlanes<ManyRecordsFor<Kind>>{
                   {ManyRecords{numbers.data()}}, table, draw, header.a, header.b},
               lanes);
      }
      waiting = waiting && !lanes;
      if (Kind::known || one_draw || !any(waiting)) return;
    }
  }

 private:
  static constexpr int none = -1;

  template <class Shader>
  static SCANLIGHT_INLINE bool is_set_aside(Shader& shader, const Draw& draw, int record,
                                            BlockBools lanes) {
    if constexpr (requires { shader.sets_aside(draw, record, lanes); }) {
      return shader.sets_aside(draw, record, lanes);
    } else {
      return false;
    }
  }

  static SCANLIGHT_INLINE int first_of(BlockInts records, BlockBools lanes) {
    return spill(records)[std::countr_zero(lane_bits(lanes))];
  }

  /// From the copy beside the planes, where those are sure to be gathered anyway.
  template <class Kind>
  static SCANLIGHT_INLINE Quad<BlockFloats> read_header(const float* table, const Draw& draw,
                                                        ManyRecords records) {
    if (!Kind::known || draw.varyings.end(Delivery::interpolated) < 3) return records.read(table);
    constexpr std::ptrdiff_t stride = Records::part_stride;
    return {records.read(table + stride).d, records.read(table + 2 * stride).d,
            records.read(table + 3 * stride).d, 0.0f};
  }

  /// Opaque flat and Gouraud colours were finished at the vertices.
  static SCANLIGHT_INLINE bool needs_surface(const Draw& draw) {
    return !is_lit_before_spans(draw) || needs_light_at_pixels(draw) || draw.pass == Pass::layer ||
           draw.pass == Pass::cutout;
  }

  SCANLIGHT_INLINE void use_surface_of(const Draw& draw) {
    if (draw.index == draw_) return;
    surface_ = material_of<BlockFloats>(draw);
    draw_ = draw.index;
  }

  SCANLIGHT_INLINE void gather_surfaces(const FrameData& frame, BlockInts draw_indices,
                                        bool shiny) {
    const auto indices = spill(draw_indices * floats_per_surface);
    const ManyRecords lanes{indices.data()};
    surface_ = surface_from<BlockFloats>(lanes.read(frame.surfaces), lanes.read(frame.surfaces + 4),
                                         lanes.read(frame.surfaces + 8),
                                         lanes.read(frame.surfaces + 12), shiny);
    draw_ = none;
  }

  Surface<BlockFloats> surface_;
  int draw_ = none;  // whose surface that is, if it is the same in every lane
};

SCANLIGHT_END_TARGET
