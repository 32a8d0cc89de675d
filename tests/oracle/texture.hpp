#pragma once

// Mip levels and the four filters.

#include <algorithm>

#include "oracle/probe.hpp"

namespace oracle {

/// Texture coordinates, and how far a pixel right and a pixel down move them.
struct Footprint {
  Vec2 uv{0}, right{0}, down{0};
};

inline Footprint transformed(const Footprint& at, const sl::UvTransform& transform) {
  const double angle = glm::radians(double{transform.rotation_degrees});
  const double cos = std::cos(angle), sin = std::sin(angle);
  const auto scale_and_rotate = [&](Vec2 uv) {
    uv *= Vec2{transform.scale};
    return Vec2{uv.x * cos + uv.y * sin, uv.y * cos - uv.x * sin};
  };
  return {scale_and_rotate(at.uv) + Vec2{transform.offset}, scale_and_rotate(at.right),
          scale_and_rotate(at.down)};
}

inline int wrapped(int index, int size, sl::Wrap wrap) {
  if (wrap == sl::Wrap::clamp) return std::clamp(index, 0, size - 1);
  const int period = wrap == sl::Wrap::mirror ? 2 * size : size;
  const int place = (index % period + period) % period;
  return place < size ? place : period - 1 - place;
}

/// The box filter: each new texel is the mean of the area that it covers, measured in sixteenths.
inline Image halved(const Image& image) {
  Image half{glm::max(image.size / 2, 1)};
  const Vec2 box = Vec2{image.size} / Vec2{half.size};
  for (int i = 0; i < half.size.x * half.size.y; ++i) {
    const Vec2 from = Vec2{glm::ivec2{i % half.size.x, i / half.size.x}} * box, to = from + box;
    const auto share_before = [&](Vec2 place) {
      return glm::round(16.0 * glm::clamp((place - from) / box, 0.0, 1.0)) / 16.0;
    };
    Vec4 sum{0};
    for (int y = static_cast<int>(from.y); y < image.size.y && y < to.y; ++y) {
      for (int x = static_cast<int>(from.x); x < image.size.x && x < to.x; ++x) {
        const Vec2 overlap = share_before({x + 1, y + 1}) - share_before({x, y});
        sum += image.at(x, y) * overlap.x * overlap.y;
      }
    }
    half.texels.push_back(sum);
  }
  return half;
}

/// The normal map that a bump map stands for.
inline Image normals_from_heights(const Map& map) {
  const Image& image = map.image;
  const auto height = [&](int x, int y) {
    const Vec4 texel = image.at(wrapped(x, image.size.x, sl::Wrap::repeat),
                                wrapped(y, image.size.y, sl::Wrap::repeat));
    return texel.y * image.size.x / 100;
  };
  Image normals{image.size};
  for (int y = 0; y < image.size.y; ++y) {
    for (int x = 0; x < image.size.x; ++x) {
      const Vec3 normal{(height(x - 1, y) - height(x + 1, y)) / 2,
                        (height(x, y + 1) - height(x, y - 1)) / 2, 1};
      normals.texels.emplace_back((glm::normalize(normal) * 127.0 + 128.0) / 255.0, 1);
    }
  }
  return normals;
}

class Texture {
 public:
  Texture(const Map& map, Role role, bool alpha_matters)
      : map_{&map},
        role_{role},
        weighted_{role == Role::diffuse && alpha_matters},
        has_alpha_{std::ranges::any_of(map.image.texels, [](Vec4 texel) { return texel.w < 1; })},
        levels_{role == Role::bump ? normals_from_heights(map) : map.image} {
    if (weighted_)
      for (Vec4& texel : levels_[0].texels) texel = {Vec3{texel} * texel.w, texel.w};
    while (levels_.back().texels.size() > 1) levels_.push_back(halved(levels_.back()));
  }

  [[nodiscard]] const Map& map() const { return *map_; }
  [[nodiscard]] bool has_alpha() const { return has_alpha_; }

  /// With straight alpha. The map's own transform is applied here.
  Vec4 sample(const Footprint& on_mesh, Probe& probe) const {
    const Footprint at = transformed(on_mesh, map_->transform);
    probe.note_choice(Feature::diffuse_map, role_);
    probe.note_choice(Feature::nearest, map_->sampler.filter);
    if (at.uv.x < 0 || at.uv.x > 1) probe.note_choice(Feature::repeat, map_->sampler.wrap_u);
    probe.note(Feature::map_transform, map_->transform != sl::UvTransform{});
    probe.note(Feature::weighted_by_alpha, weighted_ && has_alpha_);

    Vec4 value = filtered(at, probe);
    if (role_ == Role::normal || role_ == Role::bump)
      return value + Vec4{probe.nudge.normal_texel, 0, 0};
    Vec3 color = Vec3{value} + (role_ == Role::opacity ? probe.nudge.alpha : probe.nudge.color);
    if (has_alpha_) value.w += probe.nudge.alpha;
    if (weighted_) color /= std::max(value.w, 1e-9);
    return glm::clamp(Vec4{color, value.w}, 0.0, 1.0);
  }

 private:
  [[nodiscard]] Vec4 texel(int level, Vec2 whole) const {
    const Image& image = levels_[level];
    return image.at(wrapped(static_cast<int>(whole.x), image.size.x, map_->sampler.wrap_u),
                    wrapped(static_cast<int>(whole.y), image.size.y, map_->sampler.wrap_v));
  }

  [[nodiscard]] Vec4 bilinear(int level, Vec2 uv) const {
    const Vec2 place = uv * Vec2{levels_[level].size} - 0.5;
    const Vec2 first = glm::floor(place), share = place - first;
    const auto row = [&](double y) {
      return glm::mix(texel(level, first + Vec2{0, y}), texel(level, first + Vec2{1, y}), share.x);
    };
    return glm::mix(row(0), row(1), share.y);
  }

  Vec4 filtered(const Footprint& at, Probe& probe) const {
    const Vec2 size{levels_[0].size};
    const sl::Filter filter = map_->sampler.filter;
    if (filter == sl::Filter::nearest) return texel(0, glm::floor(at.uv * size));
    if (filter == sl::Filter::bilinear) return bilinear(0, at.uv);

    const double step = std::max(glm::length(at.right * size), glm::length(at.down * size));
    const auto last = static_cast<double>(levels_.size() - 1);
    const double level = std::clamp(std::log2(step) + probe.nudge.mip_level, 0.0, last);
    if (filter == sl::Filter::nearest_mip) {
      probe.note(Feature::smaller_level, level > 0.5);
      return bilinear(static_cast<int>(std::round(level)), at.uv);
    }
    probe.note(Feature::blended_levels, level > 0);
    return glm::mix(bilinear(static_cast<int>(level), at.uv),
                    bilinear(static_cast<int>(std::ceil(level)), at.uv), glm::fract(level));
  }

  const Map* map_;
  Role role_;
  bool weighted_, has_alpha_;
  std::vector<Image> levels_;
};

}  // namespace oracle
