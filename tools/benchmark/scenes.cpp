#include "scenes.hpp"

#include <cmath>
#include <map>
#include <random>
#include <scanlight/io.hpp>

#include "game/character.hpp"

namespace bench {
namespace {

using sl::Shading;

const sl::Material plastic{
    .diffuse = {0.75f, 0.55f, 0.35f}, .specular = sl::Color{0.5f}, .shininess = 32};

using sl::placed;

/// The peer knows only triangles, so both sides get those.
sl::Mesh in_triangles(const sl::Mesh& mesh) { return sl::Mesh{mesh.data()}; }

/// Ambient light, one directional light and one point light.
void light(sl::Scene& scene) {
  const sl::Bounds bounds = scene.bounds();
  scene.ambient = sl::Color{0.2f};
  scene.lights = {
      {.direction = {0.4f, -0.7f, -0.6f}, .color = sl::Color{0.6f}},
      {.type = sl::LightType::point,
       .position = bounds.center() + glm::length(bounds.half_size()) * glm::vec3{1, 0.6f, 1.2f},
       .color = {0.5f, 0.45f, 0.4f}}};
}

/// One turn around the objects, which fill the frame's height at a zoom of 1.
Shot turning(sl::Scene scene, float zoom = 1) {
  const sl::Bounds bounds = scene.bounds();
  const float size =
      std::max({bounds.half_size().y, bounds.half_size().x * 0.7f, bounds.half_size().z * 0.7f});
  const sl::Camera start{.position = bounds.center() + glm::vec3{0, 0.4f, 2.8f} * size / zoom,
                         .target = bounds.center(),
                         .near_plane = size * 0.01f};
  light(scene);
  return {std::move(scene), [start](float share) {
            sl::Camera camera = start;
            sl::orbit(camera, 360 * share + 10, 0);
            return camera;
          }};
}

Shot one_mesh(const sl::Mesh& mesh, float zoom = 1) {
  sl::Scene scene;
  scene.add(in_triangles(mesh), plastic);
  return turning(scene, zoom);
}

sl::Scene scene_of(const sl::Model& model) {
  sl::Scene scene;
  scene.add(model);
  std::map<const sl::PreparedMesh*, sl::Mesh> converted;
  for (sl::Object& object : scene.objects) {
    const auto [known, is_new] = converted.try_emplace(object.mesh.prepared(), object.mesh);
    if (is_new && object.mesh.polygon_count() != object.mesh.triangle_count())
      known->second = in_triangles(object.mesh);
    object.mesh = known->second;
  }
  return scene;
}

Shot plastic_model(const std::filesystem::path& path) {
  sl::Scene scene = scene_of(sl::load_model(path, {.up = sl::UpAxis::y}));
  for (sl::Object& object : scene.objects) object.material = plastic;
  return turning(scene);
}

/// With its own materials, two-sided as files are, and the default lights.
Shot model_as_loaded(const std::filesystem::path& path) {
  Shot shot = turning(scene_of(sl::load_model(path)));
  shot.scene.lights = sl::default_lights();
  return shot;
}

/// Copies of one mesh in many colours, scattered through a box.
Shot crowd(const sl::Mesh& mesh, int count, float size, sl::Material material, float zoom) {
  std::mt19937 random{1};
  const auto unit = [&] { return static_cast<float>(random() >> 8) * 0x1p-24f; };
  const auto vector = [&] { return glm::vec3{unit(), unit(), unit()}; };
  const sl::Mesh shared = in_triangles(mesh);
  sl::Scene scene;
  for (int i = 0; i < count; ++i) {
    material.diffuse = vector() * 0.7f + 0.2f;
    const glm::vec3 position = (vector() * 2.0f - 1.0f) * glm::vec3{1.4f, 1, 1.4f};
    const float angle = unit() * 360;
    scene.add(shared, material, placed(position, glm::vec3{size}, angle, vector() - 0.5f));
  }
  return turning(scene, zoom);
}

Shot eight_lights() {
  Shot shot = one_mesh(sl::make_knot(0.25f, 320, 32), 1.2f);
  shot.scene.lights.clear();
  for (int i = 0; i < 8; ++i) {
    const glm::vec3 corner = sl::Bounds{glm::vec3{-2}, glm::vec3{2}}.corner(i);
    shot.scene.lights.push_back({.type = sl::LightType::point,
                                 .position = corner,
                                 .color = corner * 0.1f + 0.5f,
                                 .attenuation = {1, 0.1f, 0.05f}});
  }
  return shot;
}

/// Each at a different moment of the same clip.
Shot runners() {
  const sl::Model runner = game::make_character();
  sl::Scene scene;
  for (int i = 0; i < 100; ++i) {
    const glm::vec3 place = glm::vec3{i % 10, 0, i / 10} * 1.1f;
    scene.add(runner, runner.pose("run", static_cast<float>(i) * 0.07f),
              placed(place, glm::vec3{1}, static_cast<float>(i) * 37));
  }
  return turning(scene, 1.1f);
}

Shot with_shadows(Shot shot) {
  shot.scene.lights[0].direction = {0.3f, -1, 0.25f};
  shot.scene.lights[0].casts_shadows = true;
  shot.scene.lights[0].shadow_map_size = 2048;
  return shot;
}

sl::Material tiled_stone(sl::Color color, float waves, bool normal_map) {
  sl::Material material{.diffuse = sl::Color{1}, .specular = sl::Color{0.3f}};
  material.diffuse_map = sl::make_texture(1024, 1024, [&](glm::vec2 uv) {
    const glm::vec2 wave = glm::sin(uv * glm::two_pi<float>() * waves);
    return glm::vec4{color * (0.8f + 0.2f * glm::sign(wave.x * wave.y) +
                              0.08f * std::sin((uv.x + uv.y) * 201 + 9 * wave.y)),
                     1};
  });
  if (normal_map) {
    material.normal_map = sl::make_texture(1024, 1024, [&](glm::vec2 uv) {
      return glm::vec4{
          glm::normalize(glm::vec3{0.4f * glm::cos(uv * glm::two_pi<float>() * waves * 2.0f), 1}) *
                  0.5f +
              0.5f,
          1};
    });
  }
  return material;
}

}  // namespace

Shot fine_knot(int triangles) {
  const int sides = static_cast<int>(std::sqrt(triangles / 16.0));
  return one_mesh(sl::make_knot(0.2f, triangles / 2 / sides, sides));
}

Shot walk_through(const sl::Model& building) {
  sl::Scene scene = scene_of(building);
  const sl::Bounds bounds = scene.bounds();
  const glm::vec3 half = bounds.half_size();
  const glm::vec3 along = half.x > half.z ? glm::vec3{half.x, 0, 0} : glm::vec3{0, 0, half.z};
  const glm::vec3 middle = bounds.center() - glm::vec3{0, half.y * 0.55f, 0};
  light(scene);
  scene.ambient = sl::Color{0.35f};
  scene.lights[1].position = middle + glm::vec3{0, half.y * 0.3f, 0};
  return {std::move(scene), [=](float share) {
            sl::Camera camera{.position = middle + along * (share - 0.5f),
                              .fov_degrees = 60,
                              .near_plane = half.y * 0.01f};
            camera.target = camera.position + along;
            sl::look_around(camera, 360 * share + 10, 8);
            return camera;
          }};
}

Shot textured_hall(bool normal_maps) {
  sl::Material walls = tiled_stone({0.8f, 0.7f, 0.55f}, 4, normal_maps);
  walls.two_sided = true;
  walls.uv_transform.scale = {5, 2};
  const sl::Material columns = tiled_stone({0.6f, 0.65f, 0.75f}, 8, normal_maps);
  const sl::Material ornaments = tiled_stone({0.85f, 0.4f, 0.3f}, 16, normal_maps);
  sl::Material lattice{
      .diffuse = sl::Color{1}, .two_sided = true, .alpha_mode = sl::AlphaMode::cutout};
  lattice.diffuse_map = sl::make_texture(512, 512, [](glm::vec2 uv) {
    return glm::vec4{0.2f, 0.6f, 0.25f, 12 * (glm::length(glm::fract(uv * 6.0f) - 0.5f) - 0.36f)};
  });

  std::vector<sl::Object> parts{
      {sl::make_box({30, 8, 12}), walls, placed({0, 4, 0}, glm::vec3{1})}};
  const sl::Mesh column = sl::make_cylinder(48), ornament = sl::make_knot(0.2f, 128, 16),
                 sheet = sl::make_plane();
  for (int i = 0; i < 24; ++i) {
    const glm::vec3 foot{static_cast<float>(i >> 1) * 2.4f - 13.2f, 0, i % 2 == 0 ? -2.5f : 2.5f};
    parts.push_back({column, columns, placed(foot + glm::vec3{0, 2, 0}, {0.4f, 2, 0.4f})});
    parts.push_back({ornament, ornaments, placed(foot + glm::vec3{0, 4.7f, 0}, glm::vec3{0.7f})});
    if (i % 3 == 0)
      parts.push_back(
          {sheet, lattice, placed(foot + glm::vec3{1.2f, 1.1f, 0}, glm::vec3{2}, 90, {1, 0, 0})});
  }
  return walk_through(sl::Model{parts});
}

std::vector<Case> make_cases(const std::vector<std::filesystem::path>& models,
                             const std::vector<std::filesystem::path>& buildings) {
  const std::filesystem::path glmark{"/usr/share/glmark2/models"};
  std::vector<Case> cases{
      {"untextured", "bunny", [=] { return plastic_model(glmark / "bunny.obj"); }},
      {"untextured", "horse", [=] { return plastic_model(glmark / "horse.3ds"); }},
      {"untextured", "coarse close-up", [] { return one_mesh(sl::make_knot(0.3f, 48, 8), 1.9f); }},
      {"untextured", "1,000 knots",
       [] { return crowd(sl::make_knot(0.25f, 32, 8), 1000, 0.2f, plastic, 1.15f); }},
      {"untextured", "fine knot", [] { return fine_knot(1000000); }},
  };
  for (Case other : std::vector{cases}) {
    other.group = "flat and wireframe";
    other.modes = {Shading::flat, Shading::wireframe};
    cases.push_back(other);
  }
  sl::Material glass = plastic;
  glass.opacity = 0.3f;
  glass.two_sided = true;
  cases.insert(cases.end(), {
                                {"defaults", "bunny as loaded",
                                 [=] { return model_as_loaded(glmark / "bunny.obj"); }},
                                {"textured", "hall", [] { return textured_hall(false); }},
                                {"normal maps",
                                 "hall with normal maps",
                                 [] { return textured_hall(true); },
                                 {Shading::phong}},
                                {"lights", "eight point lights", eight_lights},
                                {"skinning", "100 skinned characters", runners},
                                {"objects", "10,000 cubes",
                                 [] { return crowd(sl::make_box(), 10000, 0.04f, plastic, 1); }},
                                {"blended", "2,000 blended quads",
                                 [=] { return crowd(sl::make_plane(), 2000, 0.25f, glass, 1); }},
                            });
  for (const auto& path : models)
    cases.push_back({"models", path.filename().string(), [=] { return model_as_loaded(path); }});
  for (const auto& path : buildings) {
    cases.push_back({"shadows",
                     path.filename().string() + " with shadows",
                     [=] { return with_shadows(walk_through(sl::load_model(path))); },
                     {Shading::phong}});
    for (const glm::ivec2 size : {glm::ivec2{1920, 1080}, {640, 360}}) {
      cases.push_back({"inside",
                       path.filename().string(),
                       [=] { return walk_through(sl::load_model(path)); },
                       {Shading::gouraud, Shading::phong},
                       size});
    }
  }
  return cases;
}

}  // namespace bench
