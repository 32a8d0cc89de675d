#pragma once

// Calls a user's function for each lane that is wanted.

#include "effects/normal_map.hpp"
#include "frame/working_color.hpp"

SCANLIGHT_BEGIN_TARGET

/// ShaderInput, in lanes and in view space.
template <class Float>
struct ShaderLanes {
  Float x, y, u, v;
  Vec3<Float> position, normal;
  Rgb<Float> albedo, lit;
};

template <class Float>
SCANLIGHT_NOINLINE Rgb<Float> call_shader(const View& view, const Draw& draw,
                                          const ShaderLanes<Float>& in, BoolOf<Float> wanted) {
  const Vec3<Float> position = transform_point(view.world_from_view, in.position);
  const Vec3<Float> normal = transform_direction(view.world_from_view, in.normal);
  const Vec3<Float> to_eye =
      transform_direction(view.world_from_view, direction_to_eye(view, in.position));
  const Rgb<Float> albedo = to_display(view, in.albedo), lit = to_display(view, in.lit);
  const std::array<Float, 19> values{in.x,     in.y,     position.x, position.y, position.z,
                                     normal.x, normal.y, normal.z,   to_eye.x,   to_eye.y,
                                     to_eye.z, in.u,     in.v,       albedo.x,   albedo.y,
                                     albedo.z, lit.x,    lit.y,      lit.z};
  std::array<std::array<float, lanes_in<Float>>, 19> lanes;
  for (std::size_t i = 0; i < values.size(); ++i) store(values[i], lanes[i].data());

  for (std::uint64_t left = lane_bits(wanted); left != 0;) {
    const int lane = take_lane(left);
    const Color color =
        (*draw.shader)({.pixel = glm::ivec2{lanes[0][lane], lanes[1][lane]} / view.supersampling,
                        .position = {lanes[2][lane], lanes[3][lane], lanes[4][lane]},
                        .normal = {lanes[5][lane], lanes[6][lane], lanes[7][lane]},
                        .to_eye = {lanes[8][lane], lanes[9][lane], lanes[10][lane]},
                        .uv = {lanes[11][lane], lanes[12][lane]},
                        .albedo = {lanes[13][lane], lanes[14][lane], lanes[15][lane]},
                        .lit = {lanes[16][lane], lanes[17][lane], lanes[18][lane]}});
    for (int i = 0; i < 3; ++i) lanes[16 + i][lane] = color[i];
  }
  return to_working(view,
                    saturate<Float>({load<Float>(lanes[16].data()), load<Float>(lanes[17].data()),
                                     load<Float>(lanes[18].data())}));
}

/// `lit` is the colour that the fragment would have without the shader.
template <class Float, class Planes>
SCANLIGHT_NOINLINE Rgb<Float> run_user_shader(const View& view, const Draw& draw,
                                              const Surface<Float>& surface, const Planes& planes,
                                              const Place<Float>& place, const Rgb<Float>& lit) {
  ShaderLanes<Float> in{
      place.x,         place.y, 0.0f, 0.0f, position_of(view, place), {0.0f, 0.0f, 1.0f},
      surface.diffuse, lit};
  if (draw.shape->vertices.has(Attribute::u)) {
    in.u = interpolate(planes.plane(Varying::uv, 0), place);
    in.v = interpolate(planes.plane(Varying::uv, 1), place);
  }
  if (draw.shading == Mode::phong) in.normal = interpolate3(planes, Varying::normal, place);
  if (draw.mapped.has(Map::normal)) in.normal = apply_normal_map(surface, planes, place, in.normal);
  return call_shader(view, draw, in, place.wanted);
}

template <class Float, class Planes>
SCANLIGHT_INLINE Rgb<Float> apply_user_shader(const View& view, const Draw& draw,
                                              const Surface<Float>& surface, const Planes& planes,
                                              const Place<Float>& place, const Rgb<Float>& lit) {
  return run_user_shader(view, draw, surface, copy_of(planes), copy_of(place), copy_of(lit));
}

SCANLIGHT_END_TARGET
