// Decides how each object is drawn, from its mesh, its material and the shading mode.

#include "frame/draws.hpp"

#include <algorithm>
#include <cmath>

#include "frame/placement.hpp"
#include "frame/surface.hpp"
#include "support/checker.hpp"
#include "support/components.hpp"

namespace scanlight {
namespace {

void validate(const Material& material, std::size_t object_index) {
  const Checker check{"objects", object_index, ".material"};
  check.range(".diffuse", material.diffuse, 0, brightest);
  check.range(".specular", material.specular, 0, brightest);
  check.range(".emissive", material.emissive, 0, brightest);
  if (material.ambient) check.range(".ambient", *material.ambient, 0, brightest);
  check.range(".shininess", material.shininess, 0, largest);
  check.range(".depth_bias", material.depth_bias, -0.5, 0.5);
  check.range(".opacity", material.opacity, 0, 1);
  check.finite(".alpha_cutoff", material.alpha_cutoff);
  check.range(".point_size", material.point_size, 1, 64);
  validate_maps(material, object_index);
}

Quad<float> quad_of(Color color, float fourth) { return {color.r, color.g, color.b, fourth}; }

void set_surface(Draw& draw, const View& view, const Material& material) {
  const Color ambient =
      view.ambient * view.working_color(material.ambient.value_or(material.diffuse));
  draw.surface = {
      quad_of(view.working_color(material.diffuse), material.opacity),
      quad_of(view.working_color(material.specular), material.shininess),
      quad_of(ambient, plain::faintest_cosine(material.shininess)),
      quad_of(view.working_color(material.emissive), material.alpha_cutoff),
  };
  draw.shiny = material.specular != Color{0};
}

AlphaMode resolve_alpha_mode(const Draw& draw, const Material& material) {
  if (material.alpha_mode != AlphaMode::automatic) return material.alpha_mode;
  if (material.opacity < 1 || draw.mesh->translucent) return AlphaMode::blend;
  const Transparency transparency = transparency_of_maps(draw, material);
  if (transparency == Transparency::none) return AlphaMode::opaque;
  return transparency == Transparency::holes ? AlphaMode::cutout : AlphaMode::blend;
}

void set_alpha(Draw& draw, const Material& material) {
  draw.alpha_mode = resolve_alpha_mode(draw, material);
  draw.pass = Pass::layer;
  if (material.depth_write && draw.alpha_mode == AlphaMode::opaque) draw.pass = Pass::opaque;
  if (material.depth_write && draw.alpha_mode == AlphaMode::cutout) draw.pass = Pass::cutout;
  draw.vertex_alpha = draw.mesh->translucent && draw.alpha_mode != AlphaMode::opaque;
}

Mode mode_for(const PreparedMesh& mesh, const Material& material, Shading shading) {
  if (!mesh.vertices.has(Attribute::normal_x)) return Mode::unlit;
  if (material.shader) return Mode::phong;  // it is told each pixel's normal and lit colour
  if (material.unlit) return Mode::unlit;
  if (mesh.primitive != Primitive::polygons) return Mode::gouraud;
  if (shading == Shading::flat) return Mode::flat;
  return shading == Shading::gouraud ? Mode::gouraud : Mode::phong;
}

/// Draws the mesh as what it is: polygons, lines or points.
void make_shaded(Draw& draw, const View& view, const Material& material, Shading shading,
                 Maps& maps) {
  draw.shading = mode_for(*draw.mesh, material, shading);
  draw.shadows = draw.shading == Mode::unlit ? 0 : view.shadows;
  draw.vertex_colors = draw.mesh->vertices.has(Attribute::red);
  if (material.shader) draw.shader = &material.shader;
  set_surface(draw, view, material);
  set_alpha(draw, material);
  bind_maps(draw, view, material, maps);
}

/// Only its depths, from both sides. False if it casts no shadow.
bool make_shadow_caster(Draw& draw, const View& view, const Material& material, Shading shading,
                        Maps& maps) {
  if (!material.casts_shadows || draw.primitive != Primitive::polygons) return false;
  draw.shading = Mode::unlit;
  set_alpha(draw, material);
  if (draw.pass == Pass::layer) return false;
  if (draw.pass == Pass::cutout) {
    set_surface(draw, view, material);
    bind_maps(draw, view, material, maps);
    // Flat shading gives a polygon one alpha, and its shadow must have the same holes.
    if (draw.vertex_alpha && mode_for(*draw.mesh, material, shading) == Mode::flat)
      draw.shading = Mode::flat;
  }
  draw.cull_back_faces = false;
  draw.depth_bias = 0;
  // Rounding can put a vast floor more than a texel out of place, where it would shadow itself.
  draw.depth_offset = view.perspective ? 0 : std::max(rounding_of(draw) - view.ray_step.x, 0.0f);
  draw.depth_is_moved = draw.depth_offset > 0;
  return true;
}

Color wire_color(const Scene& scene, const Material& material, bool over_shading) {
  if (scene.wireframe.color) return *scene.wireframe.color;
  if (over_shading) return Color{0.05f};
  const Color own = glm::clamp(material.diffuse + material.emissive, 0.0f, 1.0f);
  const bool stands_out = largest_of(glm::abs(own - scene.background)) > 0.2f;
  if (stands_out) return own;
  return Color{scene.background.g < 0.5f ? 0.8f : 0.15f};
}

/// Draws the edges of the mesh's polygons, in one colour.
void make_wireframe(Draw& draw, const Scene& scene, const View& view, Color color, bool on_top) {
  draw.shading = Mode::wireframe;
  draw.primitive = Primitive::lines;
  draw.cull_back_faces = false;
  if (scene.wireframe.diagonals) draw.edge_shift = triangle_word::every_edge_shift;
  draw.surface.diffuse_and_opacity = quad_of(view.working_color(glm::min(color, 1.0f)), 1);
  draw.on_top = on_top;
  // In fog, a distant line that has faded away must not cut a gap in a near one. So there the lines
  // on top are tested against each other, though still not against the surfaces.
  draw.depth_test = !on_top || view.fogged;
}

/// A line strays up to half its width from its edge, so its surface steps back to stay under it.
void step_behind_lines(Draw& surface, const View& view) {
  surface.slope_bias = static_cast<float>(view.supersampling);
  surface.depth_bias -= 1e-5f;
  surface.depth_is_moved = true;
}

/// What any draw of an object has. False if there is nothing to see.
bool start_draw(Draw& draw, const View& view, const Object& object, const Shape* posed) {
  const PreparedMesh* mesh = object.mesh.prepared();
  if (mesh == nullptr) return false;
  draw.mesh = mesh;
  draw.shape = posed != nullptr ? posed : mesh;
  draw.billboards = mesh->vertices.has(Attribute::view_offset_x);
  draw.primitive = mesh->primitive;
  draw.cull_back_faces = mesh->primitive == Primitive::polygons && !object.material.two_sided;
  draw.edge_shift = triangle_word::outline_shift;
  draw.line_width = view.supersampling;
  if (mesh->primitive == Primitive::points) {
    draw.line_width = static_cast<int>(
        std::lround(object.material.point_size * static_cast<float>(view.supersampling)));
  }
  draw.depth_bias = object.material.depth_bias;
  draw.depth_is_moved = draw.depth_bias != 0;
  return place_in_view(draw, view, object.transform);
}

}  // namespace

int draws_per_object(const Scene& scene) {
  return scene.wireframe.hide_hidden_lines || scene.wireframe.over_shading ? 2 : 1;
}

void Draws::resize(const Scene& scene) {
  draws_.resize(scene.objects.size() * draws_per_object(scene));
  maps_.resize(scene.objects.size());
}

std::span<Draw> Draws::make(const Scene& scene, const View& view, std::size_t object_index,
                            const Shape* posed) {
  const Object& object = scene.objects[object_index];
  const Material& material = object.material;
  validate(material, object_index);
  const std::size_t count = draws_per_object(scene);
  const std::span draws = std::span{draws_}.subspan(object_index * count, count);
  std::fill(draws.begin(), draws.end(), Draw{});
  Maps& maps = maps_[object_index];

  Draw& draw = draws[0];
  draw.index = static_cast<int>(object_index * count);
  const Shading shading = object.shading.value_or(scene.shading);
  const bool wireframe = shading == Shading::wireframe;
  const bool surface_hides_lines =
      wireframe ? scene.wireframe.hide_hidden_lines : scene.wireframe.over_shading;

  if (!start_draw(draw, view, object, posed)) {
    draw.mesh = nullptr;
  } else if (view.depth_only) {
    if (wireframe || !make_shadow_caster(draw, view, material, shading, maps)) draw.mesh = nullptr;
  } else if (draw.primitive != Primitive::polygons || (!wireframe && !surface_hides_lines)) {
    make_shaded(draw, view, material, shading, maps);
  } else {
    if (surface_hides_lines) {
      Draw& surface = draws[1] = draw;
      ++surface.index;
      step_behind_lines(surface, view);
      if (wireframe) {
        surface.shading = Mode::wireframe;
        surface.pass = Pass::depth_only;
      } else {
        make_shaded(surface, view, material, shading, maps);
      }
    }
    make_wireframe(draw, scene, view, wire_color(scene, material, !wireframe),
                   !surface_hides_lines);
  }
  return draws;
}

}  // namespace scanlight
