#include <array>
#include <cmath>

#include "support/pictures.hpp"

using namespace test;

namespace {

sl::Texture four_colors(sl::Sampler sampler) {
  return {2, 2, std::array{red, green, blue, white}, sampler};
}

sl::Texture solid(sl::Pixel texel) { return {1, 1, std::array{texel}}; }

/// The texture on a quad that fills the frame.
sl::Framebuffer shown(const sl::Texture& texture, int size, sl::UvTransform transform = {}) {
  sl::Scene scene = screen_scene(size, size);
  scene.add(
      sl::Mesh{rectangle({0, -size}, {size, 0})},
      {.diffuse = sl::Color{1}, .unlit = true, .diffuse_map = texture, .uv_transform = transform});
  return render(scene, size, size);
}

/// The red of a white quad that faces the camera, lit from one direction.
int brightness(const sl::MeshData& quad, sl::Material material, glm::vec3 to_light,
               const glm::mat4& transform = glm::mat4{1}) {
  sl::Scene scene = dark_scene();
  scene.lights = {{.direction = -to_light}};
  material.diffuse = sl::Color{1};
  material.specular = sl::Color{0};
  scene.add(sl::Mesh{quad}, material, transform);
  return rgb(render(scene, 9, 9).pixel(4, 4)).r;
}

}  // namespace

TEST_CASE("texture (0, 0) is the top left") {
  const sl::Framebuffer image = shown(four_colors({.filter = sl::Filter::nearest}), 8);
  CHECK(image.pixel(3, 3) == red);
  CHECK(image.pixel(4, 3) == green);
  CHECK(image.pixel(3, 4) == blue);
  CHECK(count(image, white) == 16);
}

TEST_CASE("bilinear filtering blends the four nearest texels, around the edge if it repeats") {
  // Pixel (3, 2) of 8 is 0.375 and 0.125 of the way between the texel centres.
  const sl::Color expected{0.625f * 0.875f + 0.375f * 0.125f, 0.375f, 0.125f};
  CHECK(distance(shown(four_colors({sl::Filter::bilinear}), 8).pixel(3, 2), expected) <= 1);
  CHECK(
      shown(four_colors({sl::Filter::bilinear, sl::Wrap::clamp, sl::Wrap::clamp}), 8).pixel(0, 0) ==
      red);
  CHECK(distance(shown(four_colors({sl::Filter::bilinear, sl::Wrap::repeat, sl::Wrap::clamp}), 8)
                     .pixel(0, 0),
                 {0.625f, 0.375f, 0}) <= 1);
}

TEST_CASE("wrapping and the UV transform") {
  const auto top_row = [](sl::Wrap wrap) {
    const sl::Framebuffer image =
        shown(four_colors({sl::Filter::nearest, wrap}), 6, {.scale = {3, 1}, .offset = {-1, 0}});
    return std::vector<sl::Pixel>(image.pixels().begin(), image.pixels().begin() + 6);
  };
  CHECK(top_row(sl::Wrap::repeat) == std::vector{red, green, red, green, red, green});
  CHECK(top_row(sl::Wrap::clamp) == std::vector{red, red, red, green, green, green});
  CHECK(top_row(sl::Wrap::mirror) == std::vector{green, red, red, green, green, red});
  // A quarter turn takes (u, v) to (v, -u).
  CHECK(shown(four_colors({sl::Filter::nearest}), 2, {.rotation_degrees = 90}).pixel(0, 0) == blue);
}

TEST_CASE("mipmaps average what is too fine to show, at any size of image") {
  for (const int size : {64, 100, 75}) {
    std::vector<sl::Pixel> checks(static_cast<std::size_t>(size) * size);
    for (int i = 0; i < size * size; ++i)
      checks[i] = (i % size + i / size) % 2 == 0 ? white : black;
    const sl::Framebuffer image = shown({size, size, checks}, 7);
    for (const sl::Pixel pixel : image.pixels()) CHECK(distance(pixel, sl::Color{0.5f}) <= 6);
    CHECK(shown({size, size, checks}, size).pixel(5, 6) == black);  // one to one is untouched
  }
}

TEST_CASE("trilinear filtering blends two levels") {
  // Stripes two texels wide are still black and white at level 1, and grey at level 2.
  std::vector<sl::Pixel> stripes(256);
  for (int i = 0; i < 256; ++i) stripes[i] = i % 4 < 2 ? white : black;
  const float texels_per_pixel = std::exp2(1.5f);
  const sl::UvTransform transform{.scale = glm::vec2{texels_per_pixel},
                                  .offset = {(1 - texels_per_pixel / 2) / 16, 0}};
  CHECK(distance(shown({16, 16, stripes}, 16, transform).pixel(0, 0), sl::Color{0.75f}) <= 2);
}

TEST_CASE("textures are perspective-correct in every mode") {
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene scene = dark_scene();
    scene.ambient = sl::Color{1};
    scene.shading = shading;
    scene.camera = {.position = {0.1f, 1, 5}, .target = {0.1f, 1, 0}, .fov_degrees = 90};
    scene.add(sl::make_plane({8, 8}),
              {.diffuse = sl::Color{1}, .diffuse_map = four_colors({sl::Filter::nearest})});
    // The middle of the floor is 5 away, so 50 / 5 pixels below the horizon.
    const sl::Framebuffer image = render(scene, 100, 100);
    CHECK(image.pixel(45, 59) == red);
    CHECK(image.pixel(45, 60) == blue);
  }
}

TEST_CASE("each map multiplies its own term, and the sum is clamped only afterwards") {
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene scene = screen_scene(4, 4);
    scene.shading = shading;
    scene.lights = {{.direction = {0, 0, -1}, .color = sl::Color{2}}};
    scene.add(sl::Mesh{rectangle({0, -4}, {4, 0})}, {.diffuse = sl::Color{1},
                                                     .specular = sl::Color{0.2f},
                                                     .emissive = sl::Color{0.2f},
                                                     .diffuse_map = solid(0xFF400000),
                                                     .specular_map = solid(green),
                                                     .emissive_map = solid(blue)});
    CHECK(rgb(render(scene, 4, 4).pixel(1, 1)) == glm::ivec3{128, 102, 51});
  }
}

TEST_CASE("a normal map tilts the normal: red to the right, green up") {
  sl::MeshData quad = rectangle({-1, -1}, {1, 1});
  const sl::Material right{.two_sided = true, .normal_map = solid(0xFFCB80E4)};  // (0.6, 0, 0.8)
  CHECK(brightness(quad, right, {1, 0, 0}) == 153);
  CHECK(brightness(quad, {.normal_map = solid(0xFF80CBE4)}, {0, 1, 0}) == 153);
  CHECK(brightness(quad, {.normal_map = solid(0xFF8080FF)}, {3, 0, 4}) == 204);
  SUBCASE("a mirroring transform") {
    CHECK(brightness(quad, right, {-1, 0, 0}, scaled({-1, 1, 1})) == 153);
  }
  SUBCASE("from behind, the normal is reversed") {
    CHECK(brightness(quad, right, {1, 0, 0}, turned(180, {0, 1, 0})) == 153);
  }
  SUBCASE("mirrored texture coordinates") {
    for (glm::vec2& uv : quad.uvs) uv.x = 1 - uv.x;
    CHECK(brightness(quad, right, {-1, 0, 0}) == 153);
    CHECK(brightness(quad, {.normal_map = solid(0xFF80CBE4)}, {0, 1, 0}) == 153);
  }
}

TEST_CASE("a bump map's slopes face downhill, and a level one changes nothing") {
  const sl::MeshData quad = rectangle({-1, -1}, {1, 1});
  std::vector<sl::Pixel> ramp(64);
  for (sl::Pixel x = 0; x < 64; ++x) ramp[x] = black | x * 0x040404;
  // It rises a hundredth of its width, and the strength makes that slope 0.75.
  sl::Material material{.bump_map = {64, 1, ramp}, .bump_strength = 75};
  material.uv_transform = {.scale = {0.01f, 1}, .offset = {0.5f, 0}};
  CHECK(brightness(quad, material, {-1, 0, 0}) > 120);
  CHECK(brightness(quad, material, {1, 0, 0}) == 0);
  CHECK(brightness(quad, {.bump_map = solid(0xFF808080)}, {3, 0, 4}) == 204);
}

TEST_CASE("supersampling averages the samples in a pixel") {
  for (const int samples : {2, 4}) {
    sl::Scene scene = screen_scene(4, 4);
    scene.supersampling = samples;
    scene.add(sl::Mesh{rectangle({0, -4}, {1.5f, 0})}, unlit({1, 1, 1}));
    CHECK(rgb(render(scene, 4, 4).pixel(1, 2)).g == 128);
    scene.linear_light = true;
    CHECK(rgb(render(scene, 4, 4).pixel(1, 2)).g == 188);
  }
}
