#pragma once

// A tile's set-up triangles. The z-buffer remembers which record won each sample, and the sample
// is shaded from that record once, when nothing more can hide it.

#include <scanlight/cache_aligned.hpp>
#include <scanlight/error.hpp>
#include <vector>

#include "pipeline/fragment_shading.hpp"
#include "tiled/draw_kinds.hpp"
#include "tiled/lane_array.hpp"

SCANLIGHT_BEGIN_TARGET

/// A record's number is the index of its first float. Its first Quad is origin x, origin y, draw
/// tag, triangle. Records are written a vector at a time, so its later Quads follow at steps of
/// `part_stride`: a plane for each interpolated channel, the constant colour and highlight of flat
/// shading, and the depth plane if the draw needs it.
/// A plane leaves one float of its Quad spare, and the first three repeat the origin and the tag.
class Records {
 public:
  static constexpr int record_stride = 4;
  static constexpr int part_stride = record_stride * lane_count;

  void clear() { size_ = 0; }

  [[nodiscard]] std::size_t capacity() const { return floats_.size(); }
  void reserve(std::size_t floats) { floats_.resize(std::max(floats, floats_.size())); }

  /// Makes room for a vector of records, and returns the number of the first.
  SCANLIGHT_INLINE int open() {
    constexpr std::size_t most = std::size_t{2 + channel_count} * part_stride;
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

SCANLIGHT_END_TARGET
