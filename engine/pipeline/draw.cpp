#include "pipeline/draw.hpp"

#include <algorithm>
#include <cmath>

#include "pipeline/lighting.hpp"
#include "support/components.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

/// False if the mesh would come out too large for a float, or not finite.
bool set_matrices(Draw& draw, const View& view, const Bounds& bounds,
                  const glm::mat4& world_from_model) {
  const glm::dmat4x3 matrix = glm::dmat4x3{view.view_from_world} * glm::dmat4{world_from_model};
  const glm::dvec3 reach = glm::max(-bounds.lower, bounds.upper);
  const double magnitude = sum_of(glm::abs(matrix[0]) * reach.x + glm::abs(matrix[1]) * reach.y +
                                  glm::abs(matrix[2]) * reach.z + glm::abs(matrix[3]));
  if (!(magnitude * std::max({view.clip_from_view.x, view.clip_from_view.y, 1.0f}) < 1e36))
    return false;
  draw.view_from_model = matrix;
  draw.slack = static_cast<float>(magnitude * 5e-7);

  // The cofactors are the inverse transpose times the determinant. They exist even for a matrix
  // that flattens the mesh.
  const glm::dmat3 cofactors{glm::cross(matrix[1], matrix[2]), glm::cross(matrix[2], matrix[0]),
                             glm::cross(matrix[0], matrix[1])};
  const double determinant = glm::dot(matrix[0], cofactors[0]);
  draw.mirrored = determinant < 0;
  const double size =
      sum_of(glm::abs(cofactors[0]) + glm::abs(cofactors[1]) + glm::abs(cofactors[2]));
  draw.view_from_model_normal = cofactors * (size > 0 ? (draw.mirrored ? -1 : 1) / size : 0);

  if (determinant != 0) {
    const glm::dvec3 to_eye = view.perspective ? -matrix[3] : glm::dvec3{0, 0, 1};
    draw.eye_in_model = {to_eye * cofactors / determinant, view.perspective ? 1 : 0};
  }
  return true;
}

void set_surface(Draw& draw, const View& view, const Material& material) {
  const auto quad = [](Color color, float extra) {
    return Quad<float>{color.r, color.g, color.b, extra};
  };
  const Color ambient =
      view.ambient * view.working_color(material.ambient.value_or(material.diffuse));
  draw.surface = {
      quad(view.working_color(material.diffuse), material.opacity),
      quad(view.working_color(material.specular), material.shininess),
      quad(ambient, plain::faintest_cosine(material.shininess)),
      quad(view.working_color(material.emissive), material.alpha_cutoff),
  };
  draw.shiny = material.specular != Color{0};
}

glm::mat3x2 matrix_of(const UvTransform& transform) {
  const float cosine = std::cos(glm::radians(transform.rotation_degrees));
  const float sine = std::sin(glm::radians(transform.rotation_degrees));
  return {glm::vec2{cosine, -sine} * transform.scale.x, glm::vec2{sine, cosine} * transform.scale.y,
          transform.offset};
}

void set_maps(Draw& draw, const Material& material) {
  if (!draw.mesh->vertices.has(Attribute::u)) return;
  const auto map_of = [](const Texture& texture) {
    return Map{texture.prepared(), texture.sampler()};
  };
  Maps& maps = draw.maps;
  maps.diffuse = map_of(material.diffuse_map);
  maps.emissive = map_of(material.emissive_map);
  maps.opacity = map_of(material.opacity_map);
  if (draw.shiny && draw.paint != Paint::unlit) maps.specular = map_of(material.specular_map);
  if (draw.paint == Paint::phong && draw.mesh->vertices.has(Attribute::tangent)) {
    maps.normal = map_of(material.normal_map);
    if (!maps.normal && material.bump_map) {
      maps.normal = {&material.bump_map.prepared()->normals_from_heights(),
                     material.bump_map.sampler()};
    }
  }
  draw.textured = maps.diffuse || maps.emissive || maps.opacity || maps.specular || maps.normal;
  if (draw.textured) maps.uv_transform = matrix_of(material.uv_transform);
  maps.bump_strength = material.bump_strength;
}

AlphaMode resolve_alpha_mode(const Draw& draw, const Material& material) {
  if (material.alpha_mode != AlphaMode::automatic) return material.alpha_mode;
  if (material.opacity < 1 || draw.mesh->translucent) return AlphaMode::blend;
  Transparency most = draw.maps.diffuse ? draw.maps.diffuse.texture->alpha : Transparency::none;
  if (const PreparedTexture* mask = draw.maps.opacity.texture) {
    most = std::max(most, mask->alpha != Transparency::none ? mask->alpha : mask->green);
  }
  if (most == Transparency::none) return AlphaMode::opaque;
  return most == Transparency::holes ? AlphaMode::cutout : AlphaMode::blend;
}

Pass pass_for(AlphaMode mode, bool depth_write) {
  if (depth_write && mode == AlphaMode::opaque) return Pass::opaque;
  return depth_write && mode == AlphaMode::cutout ? Pass::cutout : Pass::layer;
}

Paint paint_for(const PreparedMesh& mesh, const Material& material, Shading shading) {
  if (material.shader && mesh.vertices.has(Attribute::normal_x)) return Paint::phong;
  if (material.unlit || !mesh.vertices.has(Attribute::normal_x)) return Paint::unlit;
  if (mesh.primitive != Primitive::polygons) return Paint::gouraud;
  if (shading == Shading::flat) return Paint::flat;
  return shading == Shading::gouraud ? Paint::gouraud : Paint::phong;
}

/// Draws the mesh as what it is: polygons, lines or points.
void make_shaded(Draw& draw, const View& view, const Material& material, Shading shading) {
  const PreparedMesh& mesh = *draw.mesh;
  draw.paint = paint_for(mesh, material, shading);
  set_surface(draw, view, material);
  set_maps(draw, material);
  draw.shadows = draw.paint == Paint::unlit ? 0 : view.shadows;
  draw.fogged = view.fog_color.has_value();
  if (material.shader) {
    draw.shader = &material.shader;
    draw.textured = mesh.vertices.has(Attribute::u);  // for the coordinates' sake
    draw.maps.uv_transform = matrix_of(material.uv_transform);
  }
  draw.alpha_mode = resolve_alpha_mode(draw, material);
  draw.pass = pass_for(draw.alpha_mode, material.depth_write);
  draw.vertex_colors = mesh.vertices.has(Attribute::red);
  draw.vertex_alpha = mesh.translucent && draw.alpha_mode != AlphaMode::opaque;
  choose_channels(draw);
}

/// Only its depths, from both sides. False if it casts no shadow.
bool make_shadow_caster(Draw& draw, const View& view, const Material& material) {
  if (!material.casts_shadows || draw.primitive != Primitive::polygons) return false;
  draw.paint = Paint::unlit;
  set_surface(draw, view, material);
  set_maps(draw, material);
  draw.alpha_mode = resolve_alpha_mode(draw, material);
  draw.pass = pass_for(draw.alpha_mode, material.depth_write);
  draw.textured = draw.textured && draw.pass == Pass::cutout;
  if (!draw.textured) draw.maps = {};
  draw.vertex_alpha = draw.mesh->translucent && draw.pass == Pass::cutout;
  choose_channels(draw);
  draw.cull_back_faces = false;
  // A point is compared with texels up to two away, where its own surface is that much nearer.
  draw.depth_bias = 0;
  draw.slope_bias = 3;
  draw.depth_is_moved = true;
  return draw.pass != Pass::layer;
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
void make_wires(Draw& draw, const Scene& scene, const View& view, Color color) {
  draw.primitive = Primitive::lines;
  draw.paint = Paint::unlit;
  draw.cull_back_faces = false;
  if (scene.wireframe.diagonals) draw.edge_shift = triangle_word::every_edge_shift;
  set_surface(draw, view, {.diffuse = color});
}

}  // namespace

int draws_per_object(const Scene& scene) {
  return scene.wireframe.hide_hidden_lines || scene.wireframe.over_shading ? 2 : 1;
}

void make_draws(const Scene& scene, const View& view, std::size_t object_index, const Shape* posed,
                std::span<Draw> draws) {
  const Object& object = scene.objects[object_index];
  const Material& material = object.material;
  validate(material, object_index);
  std::fill(draws.begin(), draws.end(), Draw{});

  Draw& draw = draws[0];
  const PreparedMesh* mesh = object.mesh.prepared();
  if (mesh == nullptr) return;
  draw.shape = posed != nullptr ? posed : mesh;
  if (draw.shape->bounds.empty() || !set_matrices(draw, view, draw.shape->bounds, object.transform))
    return;
  draw.billboards = mesh->vertices.has(Attribute::view_offset_x);
  draw.mirrored = draw.mirrored && !draw.billboards;
  draw.slack += mesh->view_reach * 1.001f;
  if (!(draw.slack < 1e31f)) return;
  draw.mesh = mesh;
  draw.index = static_cast<int>(object_index * draws.size());
  draw.primitive = mesh->primitive;
  draw.cull_back_faces = mesh->primitive == Primitive::polygons && !material.two_sided;
  draw.edge_shift = triangle_word::outline_shift;
  const float width = mesh->primitive == Primitive::points ? material.point_size : 1;
  draw.line_width = static_cast<int>(std::lround(width * static_cast<float>(view.supersampling)));
  draw.depth_bias = material.depth_bias;
  draw.depth_is_moved = draw.depth_bias != 0;

  const Shading shading = object.shading.value_or(scene.shading);
  const bool wireframe = shading == Shading::wireframe;
  if (view.depth_only) {
    if (wireframe || !make_shadow_caster(draw, view, material)) draw.mesh = nullptr;
    return;
  }
  const bool surface_hides_lines =
      wireframe ? scene.wireframe.hide_hidden_lines : scene.wireframe.over_shading;
  if (mesh->primitive != Primitive::polygons || (!wireframe && !surface_hides_lines)) {
    make_shaded(draw, view, material, shading);
    return;
  }

  if (surface_hides_lines) {
    Draw& surface = draws[1] = draw;
    ++surface.index;
    // A line strays up to half its width from its edge, so the surface steps back to stay under it.
    surface.slope_bias = static_cast<float>(view.supersampling);
    surface.depth_bias -= 1e-5f;
    surface.depth_is_moved = true;
    if (wireframe) {
      surface.paint = Paint::background;
    } else {
      make_shaded(surface, view, material, shading);
    }
  }
  draw.on_top = !surface_hides_lines;
  draw.depth_is_moved = draw.depth_is_moved || draw.on_top;
  make_wires(draw, scene, view, wire_color(scene, material, !wireframe));
}

}  // namespace scanlight
