#pragma once

// The values that vertices and polygons hand to their pixels. Flat and Gouraud shading do their
// lighting here; Phong only passes the normal on.

#include <array>

#include "pipeline/fetch.hpp"
#include "pipeline/lighting.hpp"
#include "pipeline/pixel.hpp"
#include "pipeline/transform.hpp"

SCANLIGHT_BEGIN_TARGET

/// Something for each channel. Only those that the draw uses mean anything.
template <class Value>
struct PerChannel {
  std::array<Value, channel_count> values;

  SCANLIGHT_INLINE Value& operator[](Channel channel) {
    return values[static_cast<std::size_t>(channel)];
  }
  SCANLIGHT_INLINE const Value& operator[](Channel channel) const {
    return values[static_cast<std::size_t>(channel)];
  }
};

template <class Float>
SCANLIGHT_INLINE void set3(PerChannel<Float>& out, Channel first, const Vec3<Float>& value) {
  out[first] = value.x;
  out[first + 1] = value.y;
  out[first + 2] = value.z;
}

/// In view space, on the side that we see.
template <class Float>
SCANLIGHT_INLINE Vec3<Float> view_normal(const Draw& draw, const Entry& entry, Side side) {
  if (draw.billboards) return splat<Float>({0, 0, 1});
  const Vec3<Float> normal =
      transform_direction(draw.view_from_model_normal, fetch3<Float>(entry, Attribute::normal_x));
  return side == Side::front ? normal : -normal;
}

template <class Float>
SCANLIGHT_INLINE void pass_color(const View& view, const Draw& draw, const Entry& entry,
                                 PerChannel<Float>& out) {
  if (draw.vertex_colors)
    set3(out, Channel::red, to_working(view, fetch3<Float>(entry, Attribute::red)));
  if (draw.vertex_alpha) out[Channel::alpha] = fetch<Float>(entry, Attribute::alpha);
}

/// Roughly, by diffuse light alone.
template <class Float>
SCANLIGHT_INLINE void pass_shares(const View& view, const SurfacePoint<Float>& point,
                                  PerChannel<Float>& out) {
  set3(out, Channel::share_0, splat<Float>({0, 0, 0}));
  int index = 0;
  for (const ViewLight& light : view.lights) {
    if (light.shadow_map == nullptr) continue;
    const Incidence<Float> arriving = incidence(light, point.position);
    const Float share = max(dot(point.normal, arriving.to_light) * arriving.falloff, 0.0f) *
                        (light.color.r + light.color.g + light.color.b);
    out[Channel::share_0 + index] = out[Channel::share_0 + index] + share;
    index = min(index + 1, 2);
  }
}

/// One lighting call, at a vertex for Gouraud shading or at a polygon's centre for flat.
template <class Float>
SCANLIGHT_NOINLINE void light_entry(const View& view, const Draw& draw,
                                    const Surface<Float>& surface, const Entry& entry, Side side,
                                    PerChannel<Float>& out) {
  const SurfacePoint<Float> point{model_to_view<Float>(draw, entry),
                                  view_normal<Float>(draw, entry, side)};
  pass_color(view, draw, entry, out);
  const Rgb<Float> tint =
      draw.vertex_colors ? Rgb<Float>{out[Channel::red], out[Channel::green], out[Channel::blue]}
                         : splat<Float>({1, 1, 1});

  if (draw.shadows > 1) pass_shares(view, point, out);
  for (int pass = draw.shadows > 0 ? 0 : 1; pass < 2; ++pass) {
    const Reflected<Float> light =
        light_point(view, draw, surface, point, pass == 0 ? Shadows::everywhere : Shadows::nowhere);
    const Rgb<Float> body = light.body * tint;
    // With a texture, the texel has yet to multiply the body.
    set3(out, pass == 0 ? Channel::shadowed_red : Channel::red,
         draw.textured ? body : saturate(body + light.highlight + surface.emissive));
    if (draw.textured) set3(out, Channel::highlight_red, light.highlight);
  }
}

template <class Float>
SCANLIGHT_INLINE void pass_uv(const Draw& draw, const Entry& vertex, PerChannel<Float>& out) {
  const glm::mat3x2& matrix = draw.maps.uv_transform;
  const Float u = fetch<Float>(vertex, Attribute::u);
  const Float v = fetch<Float>(vertex, Attribute::v);
  out[Channel::u] = mul_add(u, matrix[0].x, mul_add(v, matrix[1].x, matrix[2].x));
  out[Channel::v] = mul_add(u, matrix[0].y, mul_add(v, matrix[1].y, matrix[2].y));
}

/// From behind, the whole frame is reversed, so a bump seen from the front is a dent.
template <class Float>
SCANLIGHT_INLINE void pass_tangent(const Draw& draw, const Entry& vertex, Side side,
                                   PerChannel<Float>& out) {
  const auto [direction, handedness] = fetch_tangent<Float>(vertex);
  const Vec3<Float> tangent = transform_direction(draw.view_from_model, direction);
  const bool reversed = side == Side::back;
  set3(out, Channel::tangent_x, reversed ? -tangent : tangent);
  out[Channel::handedness] = reversed != draw.mirrored ? -handedness : handedness;
}

/// Sets the draw's interpolated channels.
template <class Float>
SCANLIGHT_INLINE void shade_vertex(const View& view, const Draw& draw,
                                   const Surface<Float>& surface, const Entry& vertex, Side side,
                                   PerChannel<Float>& out) {
  if (draw.paint == Paint::gouraud) {
    light_entry(view, draw, surface, vertex, side, out);
  } else if (draw.paint != Paint::flat) {
    pass_color(view, draw, vertex, out);
  }
  if (draw.paint == Paint::phong)
    set3(out, Channel::normal_x, view_normal<Float>(draw, vertex, side));
  if (draw.textured) pass_uv(draw, vertex, out);
  if (draw.maps.normal) pass_tangent(draw, vertex, side, out);
}

SCANLIGHT_END_TARGET
