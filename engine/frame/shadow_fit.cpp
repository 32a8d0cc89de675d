// Cascaded shadow maps. A directional light has a map for each slice of the view, and each slice
// ends twice as far away as the one before, so a texel stays about the same size on the screen.
//
// Shadows' edges crawl if the texels move or change size from frame to frame. So the slices end at
// powers of two, a texel's width doesn't depend on which way the camera looks, and the texels lie
// on a grid that is fixed in the world. Only how many of them are drawn follows the camera.

#include "frame/shadow_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

#include "frame/view.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

/// Texels kept clear at a map's edges, where the 4x4 filter can't reach.
constexpr int border = 4;

/// The last slice takes whatever is left.
constexpr int most_slices = 16;

/// From a spot light's axis. A map can't reach 90 degrees.
constexpr double widest_spot_degrees = 80;

constexpr float no_limit = std::numeric_limits<float>::max();

/// A solid with eight corners, numbered as those of Bounds are, and six faces.
struct Hexahedron {
  std::array<glm::dvec3, 8> corners;
  std::array<glm::dvec4, 6> planes;  ///< Positive inside.
};

Hexahedron solid_of(const Bounds& box) {
  // With a margin for the box's own rounding, which also gives a flat box some thickness.
  const double margin = rounding_of(box);
  const glm::dvec3 lower = glm::dvec3{box.lower} - margin, upper = glm::dvec3{box.upper} + margin;
  Hexahedron solid{};
  for (int i = 0; i < 8; ++i)
    solid.corners[i] = glm::mix(lower, upper, glm::bvec3(i & 1, i & 2, i & 4));
  for (int axis = 0; axis < 3; ++axis) {
    solid.planes[axis] = {glm::dmat3{1}[axis], -lower[axis]};
    solid.planes[axis + 3] = {-glm::dmat3{1}[axis], upper[axis]};
  }
  return solid;
}

/// The part of a camera's view between two distances, in the world.
Hexahedron slice_of(const Camera& camera, glm::dvec2 half_size, double from, double to) {
  const glm::dmat4 to_view = view_from_world(camera), to_world = glm::inverse(to_view);
  const bool perspective = camera.ortho_height == 0;
  Hexahedron slice{};
  for (int i = 0; i < 8; ++i) {
    const double distance = (i & 4) != 0 ? to : from;
    const glm::dvec2 side = glm::mix(-half_size, half_size, glm::bvec2(i & 1, i & 2));
    slice.corners[i] = to_world * glm::dvec4{side * (perspective ? distance : 1), -distance, 1};
  }
  const glm::dmat4 rows = glm::transpose(to_view);
  const glm::dvec4 w = perspective ? -rows[2] : rows[3];
  slice.planes = {half_size.x * w + rows[0], half_size.x * w - rows[0], half_size.y * w + rows[1],
                  half_size.y * w - rows[1], -rows[2] - from * rows[3], rows[2] + to * rows[3]};
  return slice;
}

/// Calls visit(point) at the ends of what is left of each of one solid's edges within the other.
template <class Visit>
void clip_edges(const Hexahedron& solid, const Hexahedron& other, const Visit& visit) {
  for (int edge = 0; edge < 24; ++edge) {
    const int corner = edge / 3, axis_bit = 1 << edge % 3;
    if ((corner & axis_bit) != 0) continue;
    const glm::dvec4 a{solid.corners[corner], 1}, b{solid.corners[corner | axis_bit], 1};
    double enters = 0, leaves = 1;
    for (const glm::dvec4& plane : other.planes) {
      const double at_a = glm::dot(plane, a), at_b = glm::dot(plane, b);
      if (at_a < 0) enters = std::max(enters, at_b < 0 ? 2 : at_a / (at_a - at_b));
      if (at_a >= 0 && at_b < 0) leaves = std::min(leaves, at_a / (at_a - at_b));
    }
    if (enters > leaves) continue;
    visit(glm::mix(a, b, enters));
    visit(glm::mix(a, b, leaves));
  }
}

/// What a light sees of the space that two solids share.
struct SharedSpace {
  LightRect outline;
  double depth = 0;  ///< Of some point in it.
};

SharedSpace shared_space(const Hexahedron& a, const Hexahedron& b,
                         const glm::dmat4& light_from_world) {
  SharedSpace shared;
  const auto include = [&](const glm::dvec4& point) {
    const glm::dvec3 seen = light_from_world * point;
    shared.outline.include({seen, seen});
    shared.depth = seen.z;
  };
  clip_edges(a, b, include);
  clip_edges(b, a, include);
  return shared;
}

/// The narrowest texels, of a few fixed widths, at which a map is wide enough.
double texel_width_for(double extent, int map_size) {
  return std::exp2(std::ceil(4 * std::log2(extent / (map_size - 2 * border - 2))) / 4);
}

/// The diameter of a sphere around a slice, which is the most that a light can see of it.
double diameter_of_slice(glm::dvec2 half_size, double from, double to) {
  const double spread = glm::dot(half_size, half_size);
  const double center = std::min((from + to) / 2 * (1 + spread), to);
  return 2 * std::sqrt((to - center) * (to - center) + to * to * spread);
}

ShadowCamera camera_over(const SharedSpace& space, double texel_width,
                         const glm::dmat4& light_from_world) {
  const glm::dvec2 first = glm::floor(space.outline.lower / texel_width) - double{border};
  const glm::dvec2 end = glm::ceil(space.outline.upper / texel_width) + double{border};
  const glm::dvec3 middle{(first + end) / 2.0 * texel_width, space.depth};
  return {glm::translate(glm::dmat4{1}, -middle) * light_from_world,
          false,
          end - first,
          texel_width,
          -no_limit,
          no_limit};
}

/// The rotation, or for a spot light the whole transform, that has the light look down -Z.
glm::dmat4 light_space_of(const Scene& scene, const Light& light) {
  const glm::dmat4 to_world =
      light.follows_camera ? glm::inverse(view_from_world(scene.camera)) : glm::dmat4{1};
  const glm::vec3 direction = unit_or_zero(glm::dvec3{to_world * glm::dvec4{light.direction, 0}});
  const glm::dmat4 turn = view_from_world({.position = {0, 0, 0}, .target = direction});
  if (light.type == LightType::directional) return turn;
  return glm::translate(turn, -glm::dvec3{to_world * glm::dvec4{light.position, 1}});
}

/// The distances along the camera's axis between which shadows can be seen.
std::pair<double, double> shadowed_distances(const Scene& scene, const Light& light,
                                             const Hexahedron& everything) {
  const glm::dmat4 to_view = view_from_world(scene.camera);
  double from = no_limit, to = -no_limit;
  for (const glm::dvec3& corner : everything.corners) {
    const double distance = -(to_view * glm::dvec4{corner, 1}).z;
    from = std::min(from, distance);
    to = std::max(to, distance);
  }
  to = std::min<double>(to, scene.camera.far_plane);
  if (light.shadow_distance > 0) to = std::min<double>(to, light.shadow_distance);
  if (scene.fog) to = std::min<double>(to, scene.fog->end);
  return {std::max<double>(from, scene.camera.near_plane), to};
}

/// Light that is worked out at a vertex or a polygon spreads to pixels outside a spot's cone.
bool spreads_light(const Scene& scene) {
  return std::ranges::any_of(scene.objects, [&](const Object& object) {
    const Shading shading = object.shading.value_or(scene.shading);
    return !object.material.unlit && (shading == Shading::flat || shading == Shading::gouraud);
  });
}

}  // namespace

void ShadowFitter::fit_spot(const Light& light, double degrees,
                            const glm::dmat4& light_from_world) {
  const double slope = std::tan(glm::radians(std::clamp(degrees, 0.01, widest_spot_degrees)));
  // A lamp that is set right on a ceiling must not be shadowed by it through rounding alone.
  const double rounding = casters_.rounding_at(glm::inverse(light_from_world)[3]);
  cameras_.push_back({light_from_world, true, glm::ivec2{light.shadow_map_size},
                      2 * slope / (light.shadow_map_size - 2 * border),
                      static_cast<float>(std::clamp(rounding, 1e-20, 1e30)), no_limit});
}

void ShadowFitter::fit_cascades(const Scene& scene, const Light& light, float aspect,
                                const glm::dmat4& light_from_world) {
  const Camera& camera = scene.camera;
  const bool perspective = camera.ortho_height == 0;
  const glm::dvec2 half_size = half_height_of(camera) * glm::dvec2{aspect, 1};
  const glm::dvec2 eye{light_from_world * glm::dvec4{camera.position, 1}};
  const Hexahedron everything = solid_of(casters_.everything());
  const auto [start, end] = shadowed_distances(scene, light, everything);
  casters_.look_from(light_from_world);

  SharedSpace last_space;
  double from = start;
  double rung = std::exp2(std::ceil(std::log2(2 * std::max(casters_.nearest(), start))));
  for (int slice = 1; from < end; ++slice, rung *= 2) {
    // An orthographic camera sees as much near as far, so one slice serves it.
    if (!perspective || slice == most_slices) rung = end;
    const double to = std::min(rung, end);
    SharedSpace space =
        shared_space(slice_of(camera, half_size, from, to), everything, light_from_world);
    from = to;

    // `nearby` holds every shadow that the slice could meet, whichever way the camera turned.
    const double reach = rung * glm::length(glm::dvec3{half_size, 1});
    const LightRect around = perspective ? LightRect{eye - reach, eye + reach} : space.outline;
    LightRect needed, nearby;
    for (const LightRect& outline : casters_.outlines()) {
      needed.include(overlap(outline, space.outline));
      if (!overlap(outline, around).empty()) nearby.include(outline);
    }
    const double slice_size =
        perspective ? diameter_of_slice(half_size, 0, rung) : space.outline.longer_side();
    const double texel_width =
        texel_width_for(std::min(slice_size, nearby.longer_side()), light.shadow_map_size);
    if (needed.empty() || !(texel_width > 1e-30 && texel_width < 1e30)) continue;

    // Where a slice has the same texels as the one before, one map serves both.
    space.outline = needed;
    if (!cameras_.empty() && cameras_.back().texel_width == texel_width) {
      SharedSpace both = last_space;
      both.outline.include(needed);
      if (texel_width_for(both.outline.longer_side(), light.shadow_map_size) <= texel_width) {
        space = both;
        cameras_.pop_back();
      }
    }
    ShadowCamera fitted = camera_over(space, texel_width, light_from_world);
    fitted.size = glm::clamp(fitted.size, 2 * border, light.shadow_map_size);
    fitted.reach = static_cast<float>(std::min<double>(to + std::abs(to) * 1e-5, no_limit));
    cameras_.push_back(fitted);
    last_space = space;
  }
}

std::span<const ShadowCamera> ShadowFitter::fit(const Scene& scene, const Light& light,
                                                float aspect) {
  cameras_.clear();
  if (casters_.everything().empty() || light.type == LightType::point) return cameras_;
  const glm::dmat4 light_from_world = light_space_of(scene, light);
  if (light.type == LightType::spot) {
    fit_spot(light, light.angle_degrees, light_from_world);
    if (light.angle_degrees < widest_spot_degrees && spreads_light(scene))
      fit_spot(light, widest_spot_degrees, light_from_world);
  } else {
    fit_cascades(scene, light, aspect, light_from_world);
  }
  return cameras_;
}

std::vector<ShadowCamera> shadow_cameras(const Scene& scene, const Light& light, float aspect) {
  ShadowFitter fitter;
  fitter.measure(scene);
  const std::span<const ShadowCamera> cameras = fitter.fit(scene, light, aspect);
  return {cameras.begin(), cameras.end()};
}

}  // namespace scanlight
