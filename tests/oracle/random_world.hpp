#pragma once

// A few things that cross each other in front of a backdrop, under random lights.

#include <glm/gtc/matrix_transform.hpp>

#include "oracle/random_materials.hpp"

namespace oracle {

inline glm::mat4 random_transform(Random& random, float reach, float turn, float size,
                                  bool mirroring) {
  const glm::vec3 position = random.vector(-reach, reach), axis = random_direction(random);
  const float angle = random.number(-turn, turn);
  glm::vec3 scale = size * random.vector(0.7f, 1.3f);
  if (mirroring) scale.x *= -1;
  return glm::scale(glm::rotate(glm::translate(glm::mat4{1}, position), angle, axis), scale);
}

inline Thing random_thing(Random& random, const sl::Scene& scene, bool backdrop) {
  Thing thing;
  sl::Object& object = thing.object;
  object.material = random_material(random);
  thing.maps = random_maps(random, object.material);
  if (random.chance(0.25f)) object.shading = random_choice(random, sl::Shading::phong);

  const bool mirroring = random.chance(0.25f);
  object.transform = backdrop ? glm::translate(glm::mat4{1}, {0, 0, -1.5f}) *
                                    random_transform(random, 0.2f, 0.3f, 2.2f, mirroring)
                              : random_transform(random, 1.1f, 2, 0.8f, mirroring);

  // Gouraud shading, skinning and decoded colours would show how a polygon is cut into triangles.
  const bool panel =
      object.shading.value_or(scene.shading) != sl::Shading::gouraud && random.chance(0.3f);
  thing.mesh = panel ? random_panel(random) : random_sheet(random);
  if (random.chance(0.5f) || (panel && scene.linear_light)) thing.mesh.colors.clear();
  if (random.chance(0.2f)) thing.mesh.second_uvs.clear();
  if (!panel && random.chance(0.3f)) {
    add_random_skin(thing.mesh, random);
    while (object.joints.size() < 5) {
      const bool mirroring_joint = random.chance(0.35f);
      object.joints.push_back(random_transform(random, 0.2f, 0.4f, 1, mirroring_joint));
    }
  }
  return thing;
}

inline sl::Light random_light(Random& random, float brightness, float shadow_chance) {
  sl::Light light{.type = random_choice(random, sl::LightType::spot),
                  .position = {random.number(-3, 3), random.number(-3, 3), random.number(2.5f, 4)},
                  .color = brightness * random.vector(0.2f, 1),
                  .angle_degrees = random.number(15, 45),
                  .soft_edge_degrees = random.chance(0.6f) ? random.number(2, 14) : 0,
                  .follows_camera = random.chance(0.2f),
                  .range = random.chance(0.4f) ? random.number(4, 12) : 0,
                  .casts_shadows = random.chance(shadow_chance)};
  if (light.type == sl::LightType::point) light.casts_shadows = false;
  if (random.chance(0.1f)) light.position.z *= -1;
  light.direction = random.vector() - light.position;
  if (light.follows_camera) light.position.z -= 4;
  if (random.chance(0.6f))
    light.attenuation = {random.number(0.5f, 1), random.number(0, 0.1f), random.number(0, 0.03f)};
  return light;
}

inline sl::Camera random_camera(Random& random) {
  sl::Camera camera{
      .position = {random.number(-2, 2), random.number(-2, 2), random.number(2.5f, 4)},
      .target = random.vector(-0.3f, 0.3f),
      .up = {random.number(-0.5f, 0.5f), 1, 0},
      .fov_degrees = random.number(30, 60),
      .ortho_height = random.chance(0.3f) ? random.number(2.5f, 4) : 0};
  if (random.chance(0.2f)) camera.near_plane = random.number(2, 3.5f);
  if (random.chance(0.2f)) camera.far_plane = random.number(4.5f, 6);
  return camera;
}

inline World random_world(Random& random) {
  World world;
  world.frame_size = {random.integer(120, 170), random.integer(90, 130)};
  world.old_frame = random_image(random, world.frame_size, {0, 0, 0, 1}, Vec4{1});

  sl::Scene& scene = world.scene;
  scene.camera = random_camera(random);
  scene.shading = random_choice(random, sl::Shading::phong);
  scene.ambient = random.vector(0.05f, 0.4f);
  scene.background = random.vector(0, 1);
  scene.highlight = random_choice(random, sl::Highlight::reflection);
  scene.linear_light = random.chance(0.3f);
  scene.draw_over_frame = random.chance(0.3f);
  scene.wireframe.hide_hidden_lines = random.chance(0.5f);
  if (random.chance(0.3f)) scene.wireframe.color = random.vector(0, 1);
  if (random.chance(0.35f)) {
    scene.fog = {.start = random.number(2, 4), .end = random.number(6, 12)};
    if (random.chance(0.6f)) scene.fog->color = random.vector(0, 1);
  }

  const bool many_lights = random.chance(0.2f);
  scene.lights.resize(many_lights ? 7 : random.integer(1, 3));
  for (sl::Light& light : scene.lights)
    light = many_lights ? random_light(random, 0.5f, 1) : random_light(random, 1.2f, 0.5f);

  const int count = random.integer(3, 6);
  for (int i = 0; i < count; ++i) world.things.push_back(random_thing(random, scene, i == 1));
  return world;
}

}  // namespace oracle
