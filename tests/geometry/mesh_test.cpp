#include <array>
#include <cmath>
#include <functional>
#include <limits>

#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

/// Calls visit(a, b, c) with each triangle's corners.
void for_each_triangle(const sl::MeshData& data,
                       const std::function<void(glm::vec3, glm::vec3, glm::vec3)>& visit) {
  for (std::size_t i = 0; i < data.indices.size(); i += 3) {
    visit(data.positions[data.indices[i]], data.positions[data.indices[i + 1]],
          data.positions[data.indices[i + 2]]);
  }
}

/// Positive if the mesh is closed and faces outwards.
float volume(const sl::Mesh& mesh) {
  float sum = 0;
  for_each_triangle(mesh.data(), [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    sum += glm::dot(a, glm::cross(b, c)) / 6;
  });
  return sum;
}

sl::MeshData bare_cube() {
  const sl::MeshData cube = sl::make_box({2, 2, 2}).data();
  return {.positions = cube.positions, .indices = cube.indices};
}

}  // namespace

TEST_CASE("a concave polygon is cut into triangles that stay inside it") {
  for (unsigned seed = 0; seed < 50; ++seed) {
    Random random{seed};
    const int corners = random.integer(4, 40);
    sl::MeshData star{.polygon_sizes = {static_cast<std::uint32_t>(corners)}};
    const glm::mat3 tilt{turned(random.number(0, 360), {1, 2, 3})};
    for (int i = 0; i < corners; ++i) {
      const float angle =
          glm::two_pi<float>() * static_cast<float>(i) / static_cast<float>(corners);
      star.positions.push_back(tilt * glm::vec3{std::cos(angle), std::sin(angle), 0} *
                               random.number(0.1f, 1));
    }
    float expected = 0, unsigned_area = 0;
    for (int i = 0; i < corners; ++i)
      expected += glm::length(glm::cross(star.positions[i], star.positions[(i + 1) % corners]));
    const sl::Mesh mesh{star};
    for_each_triangle(mesh.data(), [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
      unsigned_area += glm::length(glm::cross(b - a, c - a));
    });
    CHECK(unsigned_area == doctest::Approx(expected).epsilon(1e-4));
    CHECK(mesh.triangle_count() == corners - 2);
    CHECK(mesh.polygon_count() == 1);
  }
}

TEST_CASE("creases stay sharp, and corner angles weight the rest") {
  CHECK(sl::Mesh{bare_cube()}.vertex_count() == 24);
  const sl::MeshData round = sl::Mesh{bare_cube(), {.crease_degrees = 100}}.data();
  REQUIRE(round.positions.size() == 8);
  // Each face brings a right angle to each corner, whether as one triangle or as two.
  for (int i = 0; i < 8; ++i)
    CHECK(glm::distance(round.normals[i], glm::normalize(round.positions[i])) < 1e-5f);
}

TEST_CASE("equal weights give the textbook average") {
  // Two triangles that face +Z and one that faces +X meet at the origin.
  const sl::MeshData fan{.positions = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0, 1}},
                         .indices = {0, 1, 2, 0, 2, 3, 0, 3, 4}};
  const sl::MeshData data = sl::Mesh{fan, {sl::Normals::equal_weighted, 180}}.data();
  const auto origin = std::find(data.positions.begin(), data.positions.end(), glm::vec3{0}) -
                      data.positions.begin();
  CHECK(glm::distance(data.normals[origin], glm::normalize(glm::vec3{1, 0, 2})) < 1e-5f);
}

TEST_CASE("a mesh's own normals are kept, mended where they are zero, and decide its winding") {
  sl::MeshData quad = rectangle({0, 0}, {1, 1});
  const auto normals = [&] { return sl::Mesh{quad}.data().normals; };
  quad.normals.assign(4, {0, 3, 4});
  CHECK(normals() == std::vector<glm::vec3>(4, {0, 0.6f, 0.8f}));
  quad.normals = {{0, 0, 0}, {0, 0, 1}, {std::nanf(""), 0, 0}, {0, 0, 1}};
  CHECK(normals() == std::vector<glm::vec3>(4, {0, 0, 1}));
  quad.normals.assign(4, {0, 0, -1});
  for_each_triangle(sl::Mesh{quad}.data(), [](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
    CHECK(glm::cross(b - a, c - a).z < 0);
  });
}

TEST_CASE("the shapes are closed, face outwards and have the right size") {
  const float pi = glm::pi<float>();
  CHECK(volume(sl::make_sphere(200, 100)) == doctest::Approx(4 * pi / 3).epsilon(0.001));
  CHECK(volume(sl::make_box({1, 2, 3})) == doctest::Approx(6));
  CHECK(volume(sl::make_cylinder(200)) == doctest::Approx(2 * pi).epsilon(0.001));
  CHECK(volume(sl::make_cone(200)) == doctest::Approx(2 * pi / 3).epsilon(0.001));
  CHECK(volume(sl::make_torus(0.25f, 200, 100)) ==
        doctest::Approx(2 * pi * pi / 16).epsilon(0.001));
  CHECK(volume(sl::make_knot()) > 0);
}

TEST_CASE("the shapes' true normals are square to their surfaces") {
  for (const sl::Mesh& shape :
       {sl::make_sphere(), sl::make_box(), sl::make_plane(), sl::make_cylinder(), sl::make_cone(),
        sl::make_torus(), sl::make_knot(0.2f, 400, 40)}) {
    const sl::MeshData data = shape.data();
    float least = 1;
    std::size_t corner = 0;
    for_each_triangle(data, [&](glm::vec3 a, glm::vec3 b, glm::vec3 c) {
      for (int i = 0; i < 3; ++i)
        least = std::min(least, glm::dot(glm::normalize(glm::cross(b - a, c - a)),
                                         data.normals[data.indices[corner++]]));
    });
    CHECK_MESSAGE(least > 0.98f, shape.name());
  }
}

TEST_CASE("displacement moves the surface along its normals") {
  const sl::Texture level{1, 1, std::array<sl::Pixel, 1>{0xFF333333}};  // 0.2
  for (const glm::vec3 position : sl::displace(sl::make_sphere(12, 6), level, 2).data().positions)
    CHECK(glm::length(position) == doctest::Approx(1.4f));
}

TEST_CASE("a smooth mesh takes at most 64 bytes a triangle") {
  const sl::Mesh knot = sl::make_knot(0.2f, 500, 60);
  CHECK(knot.memory_size() <= 64 * knot.triangle_count());
}

TEST_CASE("bad mesh data is refused by name, and corners that aren't finite are left out") {
  const auto error_for = [](const sl::MeshData& data) {
    return error_from([&] { return sl::Mesh{data}; });
  };
  const std::vector<glm::vec3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  CHECK(contains(error_for({.positions = three, .indices = {0, 1, 3}}), "indices holds 3"));
  CHECK(contains(error_for({.positions = three, .indices = {0, 1}}), "multiple of 3"));
  CHECK(contains(error_for({.positions = three, .polygon_sizes = {4}}), "adds up to 4"));
  CHECK(contains(error_for({.positions = three, .normals = {{0, 0, 1}}}), "normals"));
  CHECK(sl::Mesh{sl::MeshData{}}.triangle_count() == 0);

  sl::MeshData data{.positions = three, .indices = {0, 1, 3, 0, 1, 2}};
  data.positions.emplace_back(std::numeric_limits<float>::infinity());
  CHECK(sl::Mesh{data}.triangle_count() == 1);
  CHECK(sl::Mesh{data}.bounds().upper == glm::vec3{1, 1, 0});
}

TEST_CASE("a polygon with many teeth is cut up, and an endless tangle is refused") {
  const auto outline = [](std::uint32_t corners, const auto& position_of) {
    sl::MeshData data{.polygon_sizes = {corners}};
    for (std::uint32_t i = 0; i < corners; ++i) data.positions.emplace_back(position_of(i), 0);
    return sl::Mesh{std::move(data), {.per_frame = true}};
  };
  const sl::Mesh gear = outline(20000, [](std::uint32_t i) {
    const float angle = glm::radians(static_cast<float>(i) * 0.018f);
    return glm::vec2{std::cos(angle), std::sin(angle)} * (i / 2 % 2 == 0 ? 1.0f : 1.02f);
  });
  CHECK(gear.triangle_count() == 19998);

  Random random{1};
  const auto tangle = [&](std::uint32_t) {
    return glm::vec2{random.integer(0, 2), random.integer(0, 2)};
  };
  CHECK_THROWS_WITH_AS(outline(100000, tangle), doctest::Contains("tangled"), sl::Error);
}
