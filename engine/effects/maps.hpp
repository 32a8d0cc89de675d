#pragma once

// From a fragment to its texels, and what each map's texel does to the surface.

#include "effects/sampling.hpp"
#include "frame/place.hpp"
#include "frame/surface.hpp"
#include "frame/working_color.hpp"
#include "prepared/fetch.hpp"

SCANLIGHT_BEGIN_TARGET

template <class Float>
SCANLIGHT_INLINE void pass_texture_coordinates(const Draw& draw, const Entry& vertex,
                                               const VaryingWriter<Float>& out) {
  for (int copy = 0; copy < draw.uv_count; ++copy) {
    const auto& [column, matrix] = draw.maps->uv_sources[copy];
    const Float u = fetch<Float>(vertex, column);
    const Float v = fetch<Float>(vertex, column + 1);
    out.set(Varying::uv, 0, mul_add(u, matrix[0].x, mul_add(v, matrix[1].x, matrix[2].x)), copy);
    out.set(Varying::uv, 1, mul_add(u, matrix[0].y, mul_add(v, matrix[1].y, matrix[2].y)), copy);
  }
}

/// The derivatives come from the quotient rule on u = (u / w) / (1 / w).
template <class Float, class Planes>
SCANLIGHT_INLINE TexturePoint<Float> texture_point(const View& view, const Planes& planes,
                                                   const Place<Float>& place, int copy) {
  const Plane<Float> u_plane = planes.plane(Varying::uv, 0, copy);
  const Plane<Float> v_plane = planes.plane(Varying::uv, 1, copy);
  const Float u = interpolate(u_plane, place);
  const Float v = interpolate(v_plane, place);
  if (!view.perspective || planes.affine)
    return {u, v, u_plane.d_dx, v_plane.d_dx, u_plane.d_dy, v_plane.d_dy};
  const Plane<Float> depth = planes.depth().plane;
  return {u,
          v,
          mul_add(-u, depth.d_dx, u_plane.d_dx) * place.w,
          mul_add(-v, depth.d_dx, v_plane.d_dx) * place.w,
          mul_add(-u, depth.d_dy, u_plane.d_dy) * place.w,
          mul_add(-v, depth.d_dy, v_plane.d_dy) * place.w};
}

/// A filtered texel from each map.
template <class Float>
struct Texels : PerMap<Texel<IntOf<Float>>> {
  const Maps* maps;

  /// With straight alpha, as the image was given.
  [[nodiscard]] SCANLIGHT_INLINE Rgba<Float> color(Map map) const {
    const Rgba<Float> texel = color_of((*this)[map]);
    if (map != Map::diffuse || !(*maps)[map].premultiplied) return texel;
    return {straight(texel), texel.alpha};
  }

  [[nodiscard]] float strength(Map map) const { return (*maps)[map].strength; }
};

/// Samples the chosen maps. The tiled driver has a version for planes whose texels it has fetched
/// already.
template <class Float, class Planes>
SCANLIGHT_INLINE Texels<Float> texels_at(const View& view, const Draw& draw, const Planes& planes,
                                         const Place<Float>& place, MapSet chosen) {
  Texels<Float> texels;
  texels.maps = draw.maps;
  for (const Map map : chosen) {
    const BoundMap& bound = (*draw.maps)[map];
    texels[map] = sample(*bound.image, bound.sampler, texture_point(view, planes, place, bound.uv));
  }
  return texels;
}

/// All but their part in alpha, which alpha.hpp has.
template <class Float>
SCANLIGHT_INLINE void apply_maps(const View& view, MapSet mapped, const Texels<Float>& texels,
                                 Surface<Float>& surface) {
  if (mapped.has(Map::diffuse)) tint(surface, to_working(view, texels.color(Map::diffuse).color));
  if (mapped.has(Map::specular))
    surface.specular = surface.specular * to_working(view, texels.color(Map::specular).color);
  if (mapped.has(Map::emissive))
    surface.emissive = surface.emissive * to_working(view, texels.color(Map::emissive).color);
  if (mapped.has(Map::occlusion)) {
    const Float open = texels.color(Map::occlusion).color.x;
    surface.ambient = surface.ambient * mul_add(open - 1.0f, texels.strength(Map::occlusion), 1.0f);
  }
  if (mapped.has(Map::light)) {
    const Rgb<Float> baked = to_working(view, texels.color(Map::light).color);
    surface.ambient =
        mul_add(surface.diffuse, baked * texels.strength(Map::light), surface.ambient);
  }
  if (mapped.has(Map::normal)) {
    const Vec3<Float> normal =
        texels.color(Map::normal).color - splat<Float>(Color{from_byte(128)});
    const Float strength = texels.strength(Map::normal);
    surface.mapped_normal = {normal.x * strength, normal.y * strength, normal.z};
  }
}

SCANLIGHT_END_TARGET
