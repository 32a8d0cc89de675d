#pragma once

// Maps of one size that are laid on and sampled alike have the same footprint at every pixel, so it
// is found once for the group. Two at a time, they are then fetched from an interleaved copy.

#include <span>

#include "effects/maps.hpp"

SCANLIGHT_BEGIN_TARGET

/// One array of texels to read: a map's own, or two maps' interleaved.
struct MapFetch {
  const int* texels;
  Map first, second;
  bool is_pair;
};

struct MapGroup {
  const BoundMap* leader;  ///< Its size, sampler and coordinates are those of all.
  std::array<MapFetch, map_count> fetches;
  int fetch_count;

  [[nodiscard]] std::span<const MapFetch> all_fetches() const {
    return {fetches.data(), static_cast<std::size_t>(fetch_count)};
  }
};

inline bool share_footprints(const BoundMap& a, const BoundMap& b) {
  return a.uv == b.uv && a.sampler == b.sampler && a.image->width == b.image->width &&
         a.image->height == b.image->height && a.image->last_level == b.image->last_level;
}

/// Takes the first map out of `waiting`, with every other that shares its footprints.
inline MapGroup take_group(const Maps& maps, MapSet& waiting, PairingBudget& budget) {
  MapGroup group{&maps[*waiting], {}, 0};
  MapSet others;
  int members = 0;
  for (const Map map : waiting) {
    if (!share_footprints(*group.leader, maps[map])) {
      others.add(map);
      continue;
    }
    group.fetches[group.fetch_count++] = {maps[map].image->texels.data(), map, map, false};
    if (++members % 2 == 1 || group.leader->sampler.filter == Filter::nearest) continue;
    MapFetch& before = group.fetches[group.fetch_count - 2];
    if (const int* both =
            MapPairs::interleave(*maps[before.first].image, *maps[map].image, budget)) {
      before = {both, before.first, map, true};
      --group.fetch_count;
    }
  }
  waiting = others;
  return group;
}

template <class Int>
SCANLIGHT_INLINE Pair<Texel<Int>> lerp(const Pair<Texel<Int>>& from, const Pair<Texel<Int>>& to,
                                       Int weights) {
  return {lerp(from.a, to.a, weights), lerp(from.b, to.b, weights)};
}

/// A source of texels for `fetch_filtered`, as OneImage is.
struct TwoImages {
  const int* interleaved;
  int row_stride;

  template <class Int>
  [[nodiscard]] SCANLIGHT_INLINE Pair<Texel<Int>> row(int down,
                                                      const Footprint<Int>& footprint) const {
    const auto [left_a, left_b, right_a, right_b] = gather_quads<Int, 2>(
        interleaved + std::ptrdiff_t{2} * down * row_stride, footprint.top_left.data());
    return {blend_across(left_a, right_a, footprint), blend_across(left_b, right_b, footprint)};
  }
};

SCANLIGHT_END_TARGET
