#pragma once

// Stage 6: the colour of one fragment, from its triangle's planes.

#include "pipeline/atmosphere.hpp"
#include "pipeline/custom_shader.hpp"
#include "pipeline/sampling.hpp"
#include "pipeline/span.hpp"
#include "pipeline/vertex_shading.hpp"

SCANLIGHT_BEGIN_TARGET

/// A pixel of a span.
template <class Float>
struct Fragment {
  Float x, y;   ///< Whole numbers.
  Float depth;  ///< As the depth test saw it.
};

/// What set-up leaves for shading. The functions below take any `Planes` that answers like this.
struct TrianglePlanes {
  float origin_x, origin_y;
  DepthPlane<float> true_depth;  ///< Without bias.
  PerChannel<Plane<float>> channels;
  PerChannel<float> constants;
  bool affine;  ///< The planes hold the values themselves: wrong in perspective, but instructive.

  [[nodiscard]] DepthPlane<float> depth() const { return true_depth; }
  [[nodiscard]] Plane<float> channel(Channel channel) const { return channels[channel]; }
  [[nodiscard]] Rgba<float> constant(Channel first) const {
    return {{constants[first], constants[first + 1], constants[first + 2]},
            constants[Channel::alpha]};
  }
};

inline bool needs_depth_plane(const Draw& draw) {
  return draw.textured ||
         (draw.depth_is_moved && (draw.interpolated.size() > 0 || draw.shadows > 0 || draw.fogged ||
                                  draw.shader != nullptr));
}

/// A fragment's place within its triangle.
template <class Float>
struct Place {
  Float across, down;  ///< From corner a, in pixels.
  Float depth;         ///< Without bias.
  Float w;
  Float correction;  ///< What turns a plane's value into the channel's: w, unless they are affine.
};

template <class Float, class Planes>
SCANLIGHT_INLINE Place<Float> place_of(const View& view, const Draw& draw, const Planes& planes,
                                       const Fragment<Float>& fragment) {
  const Float across = fragment.x - planes.origin_x;
  const Float down = fragment.y - planes.origin_y;
  Float depth = fragment.depth;
  if (draw.depth_is_moved && needs_depth_plane(draw)) {
    const DepthPlane<Float> true_depth = planes.depth();
    depth = max(value_at(true_depth.plane, across, down), true_depth.farthest);
  }
  const Float w = view.perspective ? 1.0f / depth : Float(1.0f);
  return {across, down, depth, w, planes.affine ? Float(1.0f) : w};
}

/// Perspective-correct: the plane holds value / w, and multiplying by w gives the value back.
template <class Float>
SCANLIGHT_INLINE Float interpolate(const Plane<Float>& plane, const Place<Float>& place) {
  return value_at(plane, place.across, place.down) * place.correction;
}

template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> interpolate3(const Planes& planes, Channel first,
                                          const Place<Float>& place) {
  return {interpolate(planes.channel(first), place), interpolate(planes.channel(first + 1), place),
          interpolate(planes.channel(first + 2), place)};
}

/// Flat shading has one colour for the polygon; the other modes interpolate theirs.
template <class Float, class Planes>
SCANLIGHT_INLINE Rgb<Float> color_at(const Draw& draw, const Planes& planes, Channel first,
                                     const Place<Float>& place) {
  if (draw.paint != Paint::flat) return interpolate3(planes, first, place);
  return planes.constant(first).color;
}

/// The derivatives come from the quotient rule on u = (u / w) / (1 / w).
template <class Float, class Planes>
SCANLIGHT_INLINE TexturePoint<Float> texture_point(const View& view, const Planes& planes,
                                                   const Place<Float>& place) {
  const Plane<Float> u_plane = planes.channel(Channel::u);
  const Plane<Float> v_plane = planes.channel(Channel::v);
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

/// Tilts a normal by the normal map, in the frame that the tangent spans.
template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> bumped(const View& view, const Draw& draw, const Planes& planes,
                                    const Place<Float>& place, const TexturePoint<Float>& point,
                                    const Vec3<Float>& normal) {
  const Vec3<Float> tangent = interpolate3(planes, Channel::tangent_x, place);
  const Vec3<Float> bitangent =
      cross(normal, tangent) * interpolate(planes.channel(Channel::handedness), place);
  const Vec3<Float> tilt =
      sample(view, draw.maps.normal, point).color - splat<Float>(glm::vec3{from_byte(128)});
  const Vec3<Float> sideways = mul_add(tangent, tilt.x, bitangent * tilt.y);
  return mul_add(sideways, Float(draw.maps.bump_strength), normal * tilt.z);
}

/// Phong shading's normal: interpolated, perhaps tilted, and made unit length again.
template <class Float, class Planes>
SCANLIGHT_INLINE Vec3<Float> normal_at(const View& view, const Draw& draw, const Planes& planes,
                                       const Place<Float>& place,
                                       const TexturePoint<Float>& point) {
  const Vec3<Float> normal = interpolate3(planes, Channel::normal_x, place);
  return normalize(draw.maps.normal ? bumped(view, draw, planes, place, point, normal) : normal);
}

/// How much of the shadow-casting lights reaches a point. Past the third, they count as one with
/// it.
template <class Float>
SCANLIGHT_NOINLINE Float mean_visibility(const View& view, const Vec3<Float>& position,
                                         const Vec3<Float>& shares) {
  std::array<Float, 3> seen{1.0f, 1.0f, 1.0f};
  int index = 0;
  for (const ViewLight& light : view.lights) {
    if (light.shadow_map == nullptr) continue;
    seen[index] = seen[index] * visibility(*light.shadow_map, position);
    index = min(index + 1, 2);
  }
  return dot<Float>(shares, {seen[0], seen[1], seen[2]}) /
         max(shares.x + shares.y + shares.z, 1e-20f);
}

/// What flat or Gouraud shading worked out earlier. Shadows still fall pixel by pixel.
template <class Float, class Planes>
SCANLIGHT_INLINE Reflected<Float> light_from_vertices(const View& view, const Draw& draw,
                                                      const Planes& planes,
                                                      const Place<Float>& place,
                                                      const Vec3<Float>& position) {
  Reflected<Float> light{color_at(draw, planes, Channel::red, place), splat<Float>({0, 0, 0})};
  if (draw.textured && draw.shiny)
    light.highlight = color_at(draw, planes, Channel::highlight_red, place);
  if (draw.shadows == 0) return light;
  const Vec3<Float> shares =
      draw.shadows > 1 ? color_at(draw, planes, Channel::share_0, place) : splat<Float>({1, 0, 0});
  const Float seen = clamp(mean_visibility(view, Vec3<Float>{position}, shares), 0.0f, 1.0f);
  return {mix(color_at(draw, planes, Channel::shadowed_red, place), light.body, seen),
          light.highlight * seen};
}

/// From 0 to 1; for a cut-out, either.
template <class Float, class Planes>
SCANLIGHT_INLINE Float alpha_at(const View& view, const Draw& draw, const Surface<Float>& surface,
                                const Planes& planes, const Place<Float>& place,
                                const TexturePoint<Float>& point, Float texel_alpha) {
  if (draw.alpha_mode == AlphaMode::opaque) return 1.0f;
  Float alpha = surface.opacity * texel_alpha;
  if (draw.vertex_alpha) {
    alpha =
        alpha * (draw.paint == Paint::flat ? planes.constant(Channel::red).alpha
                                           : interpolate(planes.channel(Channel::alpha), place));
  }
  if (draw.maps.opacity) {
    const Rgba<Float> mask = sample(view, draw.maps.opacity, point);
    alpha = alpha *
            (draw.maps.opacity.texture->alpha == Transparency::none ? mask.color.y : mask.alpha);
  }
  if (draw.alpha_mode == AlphaMode::cutout)
    return select(alpha >= surface.alpha_cutoff, Float(1.0f), Float(0.0f));
  return clamp(alpha, 0.0f, 1.0f);
}

/// A cut-out has to know this before it may write its depth.
template <class Float, class Planes>
SCANLIGHT_INLINE BoolOf<Float> is_solid(const View& view, const Draw& draw,
                                        const Surface<Float>& surface, const Planes& planes,
                                        const Fragment<Float>& fragment) {
  const Place<Float> place = place_of(view, draw, planes, fragment);
  TexturePoint<Float> point;
  if (draw.textured) point = texture_point(view, planes, place);
  const Float texel_alpha =
      draw.maps.diffuse ? sample(view, draw.maps.diffuse, point).alpha : Float(1.0f);
  return alpha_at(view, draw, surface, planes, place, point, texel_alpha) > 0.0f;
}

/// In the working colour space, premultiplied. Alpha is 1 unless the draw is a layer.
/// A custom shader is called only for the `wanted` lanes.
template <class Float, class Planes>
SCANLIGHT_INLINE Rgba<Float> shade_fragment(const View& view, const Draw& draw,
                                            const Surface<Float>& surface, const Planes& planes,
                                            const Fragment<Float>& fragment, BoolOf<Float> wanted) {
  const Place<Float> place = place_of(view, draw, planes, fragment);
  SurfacePoint<Float> here{screen_to_view(view, fragment.x, fragment.y, place.depth, place.w),
                           splat<Float>({0, 0, 1})};
  TexturePoint<Float> point;
  Rgba<Float> texel{splat<Float>({1, 1, 1}), 1.0f};
  if (draw.textured) point = texture_point(view, planes, place);
  if (draw.maps.diffuse) texel = sample(view, draw.maps.diffuse, point);

  Reflected<Float> light{surface.diffuse, splat<Float>({0, 0, 0})};  // as it is when unlit
  if (is_lit_already(draw)) light = light_from_vertices(view, draw, planes, place, here.position);
  if (draw.paint == Paint::phong) {
    here.normal = normal_at(view, draw, planes, place, point);
    light = light_point(view, draw, surface, here, Shadows::looked_up);
  }

  Rgb<Float> color = light.body;
  Rgb<Float> tint = draw.maps.diffuse ? to_working(view, texel.color) : texel.color;
  if (draw.textured || !is_lit_already(draw)) {  // otherwise the vertices did this sum
    Rgb<Float> emissive = surface.emissive;
    if (draw.vertex_colors && !is_lit_already(draw))
      tint = tint * interpolate3(planes, Channel::red, place);
    if (draw.maps.specular)
      light.highlight =
          light.highlight * to_working(view, sample(view, draw.maps.specular, point).color);
    if (draw.maps.emissive)
      emissive = emissive * to_working(view, sample(view, draw.maps.emissive, point).color);
    color = color * tint + light.highlight + emissive;
  }
  color = saturate(color);

  const bool adds_light = draw.alpha_mode == AlphaMode::additive;
  if (draw.shader != nullptr) {
    const Float zero = 0.0f;
    color =
        call_shader<Float>(view, draw,
                           {fragment.x, fragment.y, draw.textured ? point.u : zero,
                            draw.textured ? point.v : zero, here, surface.diffuse * tint, color},
                           wanted);
  }
  if (draw.fogged)
    color = mix(color, splat<Float>(adds_light ? Color{0} : view.fog_color.value_or(Color{0})),
                fog_at(view, here.position));

  if (draw.pass != Pass::layer) return {color, 1.0f};
  const Float alpha = alpha_at(view, draw, surface, planes, place, point, texel.alpha);
  return {color * alpha, adds_light ? Float(0.0f) : alpha};
}

/// The bytes for a fragment that isn't a layer.
template <class Float>
SCANLIGHT_INLINE IntOf<Float> opaque_pixel(const View& view, const Draw& draw, Float x, Float y,
                                           const Rgba<Float>& shaded) {
  if (draw.paint == Paint::background) return background_pixel(view, x, y);
  return 0xFF << 24 | pack(to_display(view, shaded.color));
}

SCANLIGHT_END_TARGET
