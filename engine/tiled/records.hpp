#pragma once

// A tile's set-up triangles. The z-buffer remembers which record won each sample, and the sample
// is shaded from that record once, when nothing more can hide it.

#include <scanlight/cache_aligned.hpp>
#include <scanlight/error.hpp>
#include <vector>

#include "pipeline/span.hpp"
#include "tiled/draw_kinds.hpp"
#include "tiled/lane_array.hpp"

SCANLIGHT_BEGIN_TARGET

/// A record's number is the index of its first float. Records are written a vector at a time, so
/// the Quads of one follow each other at steps of `part_stride`. They are:
///
///   the header        origin x, origin y, the draw's tag, the triangle
///   the depth plane   if the draw needs it, and its farthest depth
///   the varyings      a triple each, as VaryingLayout numbers them, and a float of the header
class Records {
 public:
  static constexpr int record_stride = 4;
  static constexpr int part_stride = record_stride * lane_count;

  static constexpr int depth_part = 1;
  static constexpr int first_varying_part(const Draw& draw) {
    return needs_depth_plane(draw) ? 2 : 1;
  }

  /// Which float of the header a varying's triple carries along. Reading it from there saves
  /// gathering the header. The shading of a draw with maps never asks for the tag.
  static constexpr int header_float_in(const Draw& draw, int triple) {
    return triple % (draw.mapped.empty() ? 3 : 2);
  }

  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t capacity() const { return floats_.size(); }
  void reserve(std::size_t floats) { floats_.resize(std::max(floats, floats_.size())); }

  /// Makes room for a vector of records, and returns the number of the first.
  SCANLIGHT_INLINE int open(const Draw& draw) {
    const auto most = static_cast<std::size_t>(2 + draw.varyings.slot_count()) * part_stride;
    if (size_ + most > floats_.size()) grow(size_ + most);
    return size_;
  }

  SCANLIGHT_INLINE void append(const Quad<Floats>& quads) {
    store_quads(quads, &floats_[size_]);
    size_ += part_stride;
  }

  /// Takes back the records from `first` on, which no sample refers to.
  void discard_from(int first) { size_ = first; }

  [[nodiscard]] const float* table() const { return floats_.data(); }

  [[nodiscard]] int tag(int record) const { return bits_of(floats_[record + 2]); }
  [[nodiscard]] Identity identity(int record) const {
    return {tag(record) >> kind_bits, bits_of(floats_[record + 3])};
  }

  /// Of the `tied` lanes, those where `record` comes before the record in `others`.
  /// Exact ties are rare, and when they aren't, most lanes tie with the same triangle.
  template <class Int>
  [[nodiscard]] SCANLIGHT_NOINLINE BoolOf<Int> comes_before(int record, Int others,
                                                            BoolOf<Int> tied) const {
    const auto other_records = spill(others);
    BoolOf<Int> before = tied;
    for (std::uint64_t left = lane_bits(tied); left != 0;) {
      const int other = other_records[std::countr_zero(left)];
      if (!(identity(record) < identity(other))) before = before && others != other;
      left &= ~lane_bits(others == other);
    }
    return before;
  }

 private:
  void grow(std::size_t needed) {
    if (needed > std::size_t{1} << 30)
      throw Error{"too many triangles overlap in one part of the frame"};
    reserve(std::bit_ceil(needed));
  }

  std::vector<float, CacheAligned<float>> floats_;
  int size_ = 0;
};

/// Takes what `set_up_varyings` makes.
struct RecordWriter {
  static constexpr bool affine = false;

  Records& records;
  const Draw& draw;
  std::array<Floats, 3> header;
  int triples = 0;

  SCANLIGHT_INLINE void add_depth(const DepthPlane<Floats>& depth) {
    records.append({depth.plane.value, depth.plane.d_dx, depth.plane.d_dy, depth.farthest});
  }
  SCANLIGHT_INLINE void add_plane(const Plane<Floats>& plane) {
    add_values({plane.value, plane.d_dx, plane.d_dy});
  }
  SCANLIGHT_INLINE void add_values(const Vec3<Floats>& values) {
    records.append(
        {values.x, values.y, values.z, header[Records::header_float_in(draw, triples++)]});
  }
};

SCANLIGHT_END_TARGET
