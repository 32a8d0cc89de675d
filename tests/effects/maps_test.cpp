#include <array>
#include <limits>

#include "prepared/prepared_texture.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

sl::Texture one_texel(sl::Pixel texel) { return {1, 1, std::array{texel}}; }

/// Black on the left and white on the right.
sl::Texture two_halves() { return {2, 1, std::array{black, white}, {sl::Filter::nearest}}; }

/// It fills a frame of this size.
sl::Scene square_of(int size, const sl::Material& material) {
  sl::Scene scene = screen_scene(size, size);
  const auto side = static_cast<float>(size);
  scene.add(sl::Mesh{rectangle({0, -side}, {side, 0})}, material);
  return scene;
}

sl::Material unlit_with(const sl::Texture& map) {
  sl::Material material = unlit({1, 1, 1});
  material.diffuse_map = map;
  return material;
}

sl::Texture noise(Random& random, int size) {
  std::vector<sl::Pixel> texels(static_cast<std::size_t>(size) * size);
  for (sl::Pixel& texel : texels) texel = 0xFF000000 | random.integer(0, 0xFFFFFF);
  return {size, size, texels};
}

/// White wires `width` texels wide, every `period` texels, on clear black.
glm::vec4 fence(glm::vec2 uv, int period, int width) {
  const glm::ivec2 texel = glm::ivec2{uv * 256.0f} % period;
  return glm::vec4{texel.x < width || texel.y < width ? 1.0f : 0.0f};
}

}  // namespace

TEST_CASE("each map has its own set and transform") {
  sl::MeshData data = rectangle({0, -16}, {16, 0});
  for (const glm::vec2 uv : data.uvs) data.second_uvs.emplace_back(uv.y, uv.x);
  sl::Scene scene = screen_scene(16, 16);
  scene.add(sl::Mesh{data}, {.diffuse = {1, 0, 0}, .emissive = {0, 1, 0}, .unlit = true});
  CHECK(scene.objects[0].mesh.data().second_uvs.size() == 4);
  sl::Material& material = scene.objects[0].material;
  material.diffuse_map = two_halves();
  material.emissive_map = two_halves().mapped(sl::UvSet::second);
  const auto quarters = [&] {
    const sl::Framebuffer image = render(scene, 16, 16);
    return std::array{image.pixel(3, 3), image.pixel(12, 3), image.pixel(3, 12),
                      image.pixel(12, 12)};
  };
  CHECK(quarters() == std::array{black, red, green, red | green});

  material.uv_transform.offset = {0.5f, 0};  // moves only the first set
  CHECK(quarters() == std::array{red, black, red | green, green});
  material.emissive_map = two_halves().mapped(sl::UvSet::second, {.scale = {-1, 1}});
  CHECK(quarters() == std::array{red | green, green, red, black});
  material.diffuse_map = two_halves().mapped(sl::UvSet::first, {.scale = {0.5f, 1}});  // after it
  CHECK(quarters() == std::array{green, red | green, black, red});

  scene.objects[0].mesh = sl::Mesh{rectangle({0, -16}, {16, 0})};  // which has no second set
  CHECK(quarters() == std::array{black, red | green, black, red | green});
}

TEST_CASE("an occlusion map dims the ambient light, and a light map adds a light") {
  sl::Scene scene = square_of(4, {.diffuse = sl::Color{0.5f}, .specular = sl::Color{0}});
  scene.ambient = sl::Color{0.8f};
  scene.lights = {{.direction = {0, 0, -1}, .color = sl::Color{0.4f}}};
  sl::BakedLighting& baked = scene.objects[0].material.baked;
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    scene.shading = shading;
    baked = {.occlusion_map = one_texel(0xFF33FFFF)};
    CHECK(distance(render(scene, 4, 4).pixel(1, 2), sl::Color{0.5f * (0.8f * 0.2f + 0.4f)}) < 1);
    baked.occlusion_strength = 0.5f;
    CHECK(distance(render(scene, 4, 4).pixel(1, 2), sl::Color{0.5f * (0.8f * 0.6f + 0.4f)}) < 1);
    baked = {.light_map = one_texel(0xFF660033), .light_strength = 1.5f};
    CHECK(distance(render(scene, 4, 4).pixel(1, 2),
                   0.5f * (1.2f + 1.5f * sl::Color{0.4f, 0, 0.2f})) < 1);
  }
}

TEST_CASE("nearest-mip reads the nearer level alone") {
  // Stripes two texels wide are still stripes in level 1, and plain grey in level 2.
  const sl::Texture stripes = sl::make_texture(64, 64, [](glm::vec2 uv) {
    return glm::vec4{glm::vec3{glm::floor(glm::mod(uv.x * 32, 2.0f))}, 1};
  });
  const auto darkest = [&](sl::Filter filter, float level) {
    sl::Material material = unlit_with(stripes.with({filter}));
    material.uv_transform.scale = {1, std::exp2(level - 1)};
    return rgb(render(square_of(32, material), 32, 32).pixel(4, 4)).r;
  };
  CHECK(darkest(sl::Filter::nearest_mip, 1.4f) == 0);
  CHECK(darkest(sl::Filter::nearest_mip, 1.6f) == 128);
  CHECK(std::abs(darkest(sl::Filter::trilinear, 1.4f) - 51) <= 1);
}

TEST_CASE("a frame's texture gets mip levels when a sampler asks for them") {
  sl::Framebuffer frame{64, 64};
  for (int i = 0; i < 64 * 64; ++i) frame.pixels()[i] = i % 8 == 0 ? white : black;
  for (const sl::Filter filter : {sl::Filter::trilinear, sl::Filter::nearest_mip}) {
    const sl::Scene scene = square_of(4, unlit_with(sl::Texture{frame}.with({filter})));
    CHECK(distance(render(scene, 4, 4).pixel(1, 1), sl::Color{1.0f / 8}) <= 1);
  }
}

TEST_CASE("the colour of a clear texel never shows, unless alpha is ignored") {
  const sl::Texture disc = sl::make_texture(
      32, 32, [](glm::vec2 uv) { return glm::vec4{glm::length(uv - 0.5f) < 0.35f ? 1.0f : 0.0f}; });
  for (const int size : {5, 13, 100}) {
    sl::Scene scene = square_of(size, unlit_with(disc));
    scene.background = sl::Color{1};
    for (const sl::AlphaMode mode :
         {sl::AlphaMode::blend, sl::AlphaMode::cutout, sl::AlphaMode::automatic}) {
      scene.objects[0].material.alpha_mode = mode;
      CHECK(count(render(scene, size, size), white) == size * size);
    }
  }
  sl::Material material = unlit_with(one_texel(0x00FF0000));
  material.alpha_mode = sl::AlphaMode::opaque;
  CHECK(render(square_of(4, material), 4, 4).pixel(1, 1) == red);
  CHECK(material.diffuse_map.texel(0, 0) == 0x00FF0000);
}

TEST_CASE("a cut-out keeps its coverage in the distance") {
  for (const int period : {8, 32, 64}) {
    // Wires an eighth of the period wide cover 1 - (7 / 8)^2.
    const sl::Texture wires =
        sl::make_texture(256, 256, [&](glm::vec2 uv) { return fence(uv, period, period / 8); });
    for (const float cutoff : {0.25f, 0.5f, 0.8f}) {
      for (const bool as_mask : {false, true}) {
        sl::Material material = unlit({1, 1, 1});
        (as_mask ? material.opacity_map : material.diffuse_map) = wires;
        material.alpha_mode = sl::AlphaMode::cutout;
        material.alpha_cutoff = cutoff;
        for (const float width : {22.3f, 37.1f, 61.7f}) {  // of one copy of the texture, in pixels
          material.uv_transform.scale = glm::vec2{120 / width};
          const double covered = count(render(square_of(120, material), 120, 120), white) / 14400.0;
          INFO("period ", period, ", cut-off ", cutoff, ", width ", width);
          CHECK(std::abs(covered - 0.234) < 0.07);
        }
      }
    }
  }
}

TEST_CASE("a cut-out's gradient ends at its cut-off in every mip level") {
  const sl::Texture ramp =
      sl::make_texture(512, 512, [](glm::vec2 uv) { return glm::vec4{1, 1, 1, uv.x}; },
                       {sl::Filter::trilinear, sl::Wrap::clamp, sl::Wrap::clamp});
  for (const float cutoff : {0.25f, 0.4f, 0.5f, 0.75f, 0.9f}) {
    for (const int size : {40, 100, 300}) {
      sl::Material material = unlit_with(ramp);
      material.alpha_mode = sl::AlphaMode::cutout;
      material.alpha_cutoff = cutoff;
      const sl::Framebuffer image = render(square_of(size, material), size, size);
      const int edge = static_cast<int>(cutoff * static_cast<float>(size));
      int wrong = 0;
      for (int i = 0; i < size * size; ++i) {
        const int x = i % size;
        wrong += std::abs(x - edge) > 2 && (image.pixels()[i] == white) != (x > edge) ? 1 : 0;
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE(
    "a cut-out's solid and clear parts stay so in the distance, whatever else multiplies alpha") {
  const sl::Texture quarter = sl::make_texture(
      256, 256, [](glm::vec2 uv) { return glm::vec4{uv.x < 0.25f ? 1.0f : 0.0f}; });
  for (const auto& [vertex_alpha, cutoff, columns] :
       {std::tuple{1.0f, 0.1f, 8}, {0.7f, 0.9f, 0}, {0.15f, 0.1f, 8}}) {
    sl::MeshData data = rectangle({0, -32}, {32, 0});
    data.colors.assign(4, {1, 1, 1, vertex_alpha});
    sl::Material material = unlit_with(quarter);
    material.opacity_map = quarter;
    material.alpha_mode = sl::AlphaMode::cutout;
    material.alpha_cutoff = cutoff;
    sl::Scene scene = screen_scene(32, 32);
    scene.add(sl::Mesh{data}, material);
    CHECK(count(render(scene, 32, 32), white) == columns * 32);
  }
}

TEST_CASE("a sprite shows only the texels of its source") {
  const sl::Texture atlas = sl::make_texture(60, 60, [](glm::vec2 uv) {
    const bool in_cell = glm::all(glm::lessThan(glm::abs(uv - 0.5f), glm::vec2{1.0f / 6}));
    return in_cell ? glm::vec4{0, 1, 0, 1} : glm::vec4{1, 0, 0, 1};
  });
  sl::Renderer renderer;
  for (const int size : {3, 20, 70}) {
    for (const sl::Rectangle source : {sl::Rectangle{20, 20, 20, 20}, {40, 20, -20, 20}}) {
      sl::Framebuffer image{size, size};
      sl::draw_sprite(renderer, image, atlas, {0, 0, size, size}, {.source = source});
      CHECK(count(image, green) == size * size);
    }
  }
  sl::Framebuffer image{2, 1};
  sl::draw_sprite(renderer, image, atlas, {0, 0, 2, 1}, {.source = sl::Rectangle{21, 30, -2, 1}});
  CHECK(image.pixel(0, 0) == green);  // flipped
  CHECK(image.pixel(1, 0) == red);
  CHECK(
      contains(error_from([&] { return atlas.cropped(50, 0, 11, 1); }), "the cell's width is 11"));
}

TEST_CASE("a map's numbers are refused by name") {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const sl::Texture bad = two_halves().mapped(sl::UvSet::first, {.offset = {0, nan}});
  for (const auto& [material, field] :
       {std::pair<sl::Material, const char*>{{.alpha_cutoff = nan}, "alpha_cutoff"},
        {{.bump_strength = nan}, "bump_strength"},
        {{.uv_transform = {.scale = {nan, 1}}}, "uv_transform.scale"},
        {{.uv_transform = {.rotation_degrees = nan}}, "uv_transform.rotation_degrees"},
        {{.specular_map = bad}, "specular_map.uv_transform.offset"},
        {{.baked = {.occlusion_strength = 2}}, "baked.occlusion_strength"},
        {{.baked = {.light_strength = -1}}, "baked.light_strength"}}) {
    const std::string message = error_from([&] { render(square_of(4, material), 4, 4); });
    CHECK_MESSAGE(message.starts_with(std::string{"objects[0].material."} + field + " is "),
                  message);
  }
}

TEST_CASE("maps give the same bytes before, while and after they are interleaved") {
  Random random{7};
  for (const sl::CpuTarget target : sl::supported_targets()) {
    // The large pair takes two frames to copy.
    const sl::Material material{
        .emissive = sl::Color{0.2f},
        .diffuse_map = noise(random, 1024),
        .specular_map = noise(random, 32),
        .emissive_map = noise(random, 32).with({sl::Filter::trilinear, sl::Wrap::mirror}),
        .normal_map = noise(random, 1024),
        .uv_transform = {.scale = {0.3f, 0.5f}},
        .baked = {.occlusion_map = noise(random, 32), .light_map = noise(random, 32)}};
    sl::Scene scene;
    scene.add(sl::make_torus(), material);
    sl::Framebuffer expected{150, 100}, image = expected;
    sl::Renderer{{.driver = sl::Driver::stepwise, .target = target}}.render(scene, expected);
    sl::Renderer tiled{{.target = target}};
    for (int frame = 0; frame < 5; ++frame) {
      tiled.render(scene, image);
      CHECK(image == expected);
    }
    sl::PairingBudget nothing_to_spend;
    CHECK(sl::MapPairs::interleave(material.diffuse_map.prepared()->image,
                                   material.normal_map.prepared()->image,
                                   nothing_to_spend) != nullptr);
  }
}

TEST_CASE("an interleaved copy is made once, in the second frame, and goes with its second image") {
  const sl::Texture first = one_texel(red);
  const sl::MipChain& chain = first.prepared()->image;
  sl::PairingBudget budget;
  // An image has room for two copies, so the later rounds need the earlier ones to be gone.
  for (sl::Pixel round = 1; round <= 5; ++round) {
    const sl::Texture second = one_texel(round);
    const auto ask = [&] {
      return sl::MapPairs::interleave(chain, second.prepared()->image, budget);
    };
    budget.start_frame();
    CHECK(ask() == nullptr);
    budget.start_frame();
    const int* copy = ask();
    REQUIRE(copy != nullptr);
    CHECK(static_cast<sl::Pixel>(copy[0]) == red);
    CHECK(static_cast<sl::Pixel>(copy[1]) == round);
    budget.start_frame();
    CHECK(ask() == copy);
  }
}
