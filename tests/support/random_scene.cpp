#include "support/random_scene.hpp"

#include "support/transforms.hpp"

namespace test {
namespace {

sl::Texture random_texture(Random& random) {
  // The usual ones are all alike, so that they share footprints and are interleaved.
  const bool usual = random.chance(0.4f);
  const int width = usual ? 24 : random.integer(1, 80), height = usual ? 16 : random.integer(1, 40);
  const bool opaque = random.chance(0.5f);
  std::vector<sl::Pixel> texels(static_cast<std::size_t>(width) * height);
  for (sl::Pixel& texel : texels) {
    texel = random.integer(0, 0xFFFFFF);
    texel |= static_cast<sl::Pixel>(opaque ? 255 : random.integer(0, 255)) << 24;
  }
  sl::Texture texture{width, height, texels};
  if (usual) return texture;
  const sl::Sampler sampler{static_cast<sl::Filter>(random.integer(0, 3)),
                            static_cast<sl::Wrap>(random.integer(0, 2)),
                            static_cast<sl::Wrap>(random.integer(0, 2))};
  const sl::UvTransform transform{random.vector(-2, 2), random.vector(), random.number(0, 90)};
  return texture.with(sampler).mapped(static_cast<sl::UvSet>(random.integer(0, 1)), transform);
}

sl::Mesh random_soup(Random& random) {
  sl::MeshData data{.primitive =
                        static_cast<sl::Primitive>(random.chance(0.7f) ? 0 : random.integer(1, 2))};
  const float size = random.chance(0.5f) ? 1 : 0.1f;
  const bool translucent = random.chance(0.3f);
  for (int i = 6 * random.integer(1, 40); i > 0; --i) {
    data.positions.push_back(i % 3 == 0 ? random.vector()
                                        : data.positions.back() + random.vector() * size);
    data.colors.emplace_back(random.vector(0, 1), 1);
    if (translucent) data.colors.back().a = random.number();
    data.uvs.emplace_back(random.vector(-2, 2));
    data.second_uvs.emplace_back(random.vector(-2, 2));
  }
  const bool skinned = random.chance(0.3f), billboards = random.chance(0.2f);
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    if (billboards) data.view_offsets.emplace_back(random.vector() * 0.3f);
    if (!skinned) continue;
    data.joints.emplace_back(
        glm::ivec4{random.integer(0, 2), random.integer(0, 2), random.integer(0, 2), 0});
    data.weights.emplace_back(random.vector(-0.5f, 1), 0.1f);
  }
  return sl::Mesh{data, {.per_frame = random.chance(0.5f)}};
}

sl::Mesh random_mesh(Random& random) {
  static const std::vector<sl::Mesh> shapes{
      sl::make_sphere(12, 6), sl::make_sphere(90, 60),      sl::make_box(),
      sl::make_cone(9),       sl::make_knot(0.2f, 100, 12), sl::make_plane({300, 300}, 3),
      sl::make_plane({2, 2})};
  return random.chance(0.3f) ? random_soup(random)
                             : shapes[random.integer(0, static_cast<int>(shapes.size()) - 1)];
}

sl::Material random_material(Random& random) {
  sl::Material material{
      .diffuse = random.vector(0, 1),
      .specular = random.chance(0.7f) ? random.vector(0, 1) : sl::Color{0},
      .shininess = random.chance(0.1f) ? 0 : random.number(1, 200),
      .emissive = random.vector(0, 0.1f),
      .unlit = random.chance(0.1f),
      .two_sided = random.chance(0.5f),
      .depth_bias = random.chance(0.15f) ? random.number(-0.1f, 0.1f) : 0,
      .opacity = random.chance(0.2f) ? random.number() : 1,
      .alpha_mode = static_cast<sl::AlphaMode>(random.chance(0.5f) ? random.integer(0, 4) : 0),
      .depth_write = random.chance(0.9f),
      .uv_transform = {random.vector(-3, 3), random.vector(), random.number(0, 90)},
      .point_size = random.number(1, 6)};
  if (random.chance(0.1f)) {
    material.shader = [](const sl::ShaderInput& in) {
      return glm::fract(in.position + in.normal * in.to_eye + in.albedo * in.uv.x) * in.lit;
    };
  }
  if (random.chance(0.5f)) return material;
  if (random.chance(0.3f)) {  // the commonest kinds, which have code of their own
    material = {.diffuse = material.diffuse, .diffuse_map = random_texture(random)};
    if (random.chance(0.5f)) material.normal_map = random_texture(random);
    return material;
  }
  for (sl::Texture* map :
       {&material.diffuse_map, &material.diffuse_map, &material.specular_map,
        &material.emissive_map, &material.opacity_map, &material.normal_map, &material.bump_map,
        &material.baked.occlusion_map, &material.baked.light_map}) {
    if (random.chance(0.3f)) *map = random_texture(random);
  }
  return material;
}

sl::Light random_light(Random& random) {
  sl::Light light{static_cast<sl::LightType>(random.integer(0, 2)),
                  random.vector(-4, 4),
                  random.vector(),
                  random.vector(0, 1),
                  random.chance(0.5f) ? sl::Attenuation{}
                                      : sl::Attenuation{0.5f, random.number(), random.number()},
                  random.number(10, 100),
                  random.chance(0.5f) ? 0.0f : 10.0f,
                  random.chance(0.3f),
                  random.chance(0.5f) ? random.number(1, 6) : 0};
  light.casts_shadows = light.type != sl::LightType::point && random.chance(0.3f);
  light.shadow_map_size = random.integer(16, 100);
  return light;
}

}  // namespace

sl::Scene random_scene(Random& random) {
  const float reach = random.chance(0.5f) ? 1.5f : 6.0f;
  sl::Scene scene{.camera = {.position = random.vector() * reach,
                             .target = random.vector(),
                             .fov_degrees = random.number(10, 120),
                             .ortho_height = random.chance(0.2f) ? random.number(1, 8) : 0,
                             .near_plane = random.chance(0.5f) ? 0.001f : random.number(0.1f, 2)},
                  .shading = static_cast<sl::Shading>(random.integer(0, 3)),
                  .background_alpha = random.chance(0.3f) ? random.number() : 1,
                  .highlight = static_cast<sl::Highlight>(random.integer(0, 1)),
                  .wireframe = {random.chance(0.3f), random.chance(0.3f), random.chance(0.15f)},
                  .linear_light = random.chance(0.2f),
                  .supersampling = random.chance(0.2f) ? random.integer(2, 4) : 1};
  if (random.chance(0.2f)) scene.fog = {.start = 1, .end = random.number(2, 12)};
  if (random.chance(0.2f)) scene.sky.emplace();
  scene.draw_over_frame = random.chance(0.15f);
  if (random.chance(0.2f)) scene.camera.far_plane = random.number(3, 8);
  for (int i = random.integer(0, 3); i > 0; --i) scene.lights.push_back(random_light(random));

  for (int i = random.integer(1, 8); i > 0; --i) {
    sl::Object object{random_mesh(random), random_material(random),
                      sl::placed(random.vector(-2, 2))};
    object.transform *= turned(random.number(0, 360), {1, 2, 3});
    object.transform *= scaled(random.vector(-1.5f, 1.5f));
    if (random.chance(0.2f)) object.shading = static_cast<sl::Shading>(random.integer(0, 3));
    for (int joint = 0; joint < 3; ++joint) {
      const float mirror = random.chance(0.1f) ? -1 : 1;
      object.joints.push_back(sl::placed(random.vector()) *
                              turned(static_cast<float>(joint) * 40, {3, 1, 2}) *
                              scaled({mirror, 1, 1}));
    }
    scene.objects.push_back(object);
    if (random.chance(0.2f))
      scene.add(object.mesh, random_material(random), object.transform);  // ties everywhere
  }
  return scene;
}

}  // namespace test
