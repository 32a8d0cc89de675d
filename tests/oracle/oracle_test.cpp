// The two drivers share their stages, so their agreement can't catch a fault in a stage. This holds
// the engine to a ray caster that shares nothing with it.

#include <doctest/doctest.h>

#include "oracle/engine_picture.hpp"
#include "oracle/expectation.hpp"
#include "oracle/random_world.hpp"

namespace oracle {
namespace {

constexpr unsigned world_count = 200;
/// Many worlds find more than many pixels do. A prime step visits every lane and row of a tile.
constexpr unsigned pixel_step = 23;

struct Tally {
  int tried = 0, compared = 0;
  std::array<int, feature_count> by_feature{};
};

bool color_agrees(const Expectation& expected, glm::uvec4 bytes) {
  const Vec3 error = glm::abs(Vec3{bytes} - expected.levels);
  return bytes.w == 255 && glm::all(glm::lessThanEqual(error, expected.tolerance));
}

bool distance_agrees(const Expectation& expected, double distance) {
  return !expected.distance || distance == *expected.distance ||
         std::abs(distance - *expected.distance) <= expected.distance_tolerance;
}

/// Stops at the world's first wrong pixel.
void compare(unsigned seed, sl::Renderer& renderer, Tally& tally) {
  Random random{seed};
  const World world = random_world(random);
  const EnginePicture picture = engine_picture(renderer, world);
  const Stage stage{world};
  for (std::size_t i = seed % pixel_step; i < picture.pixels.size(); i += pixel_step) {
    const glm::ivec2 pixel{i % world.frame_size.x, i / world.frame_size.x};
    const std::optional<Expectation> expected = expectation(stage, pixel);
    ++tally.tried;
    if (!expected) continue;
    ++tally.compared;
    for (int k = 0; k < feature_count; ++k) tally.by_feature[k] += expected->features[k] ? 1 : 0;

    const glm::uvec4 bytes = glm::uvec4{picture.pixels[i]} >> glm::uvec4{16, 8, 0, 24} & 255u;
    if (color_agrees(*expected, bytes) && distance_agrees(*expected, picture.distances[i]))
      continue;
    const Vec3 levels = expected->levels;
    FAIL_CHECK("world ", seed, ", pixel (", pixel.x, ", ", pixel.y, "): the engine gives ", bytes.x,
               " ", bytes.y, " ", bytes.z, " ", bytes.w, " at distance ", picture.distances[i],
               ", and the oracle ", levels.x, " ", levels.y, " ", levels.z, " 255 at ",
               expected->distance.value_or(picture.distances[i]));
    return;
  }
}

TEST_CASE("random worlds look as a ray caster says they should, away from edges") {
  sl::Renderer renderer;
  Tally tally;
  for (unsigned seed = 0; seed < world_count; ++seed) compare(seed, renderer, tally);

  CHECK(tally.compared > 0.85 * tally.tried);
  for (int feature = 0; feature < feature_count; ++feature) {
    CAPTURE(feature);
    CHECK(tally.by_feature[feature] >= 50);
  }
}

}  // namespace
}  // namespace oracle
