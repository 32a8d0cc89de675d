#include <atomic>
#include <thread>

#include "support/pictures.hpp"
#include "support/random_scene.hpp"
#include "support/thread_pool.hpp"

using namespace test;

TEST_CASE("the tiled driver gives the stepwise driver's bytes on every target and thread count") {
  for (const sl::CpuTarget target : sl::supported_targets()) {
    sl::Renderer stepwise{{.driver = sl::Driver::stepwise, .target = target}};
    std::vector<sl::Renderer> tiled;
    for (const int threads : {1, 2, 7})
      tiled.emplace_back(sl::RendererOptions{.threads = threads, .target = target});

    int varied_pictures = 0;
    for (unsigned seed = 0; seed < 150; ++seed) {
      Random random{seed};
      const sl::Scene scene = random_scene(random);
      const int largest = seed % 10 == 0 ? 700 / scene.supersampling : 130;
      const int width = random.integer(1, largest), height = random.integer(1, largest);
      sl::Framebuffer expected{width, height};
      std::vector<float> expected_distances(expected.pixels().size()),
          distances = expected_distances;
      stepwise.render(scene, expected, expected_distances);
      if (count(expected, expected.pixel(0, 0)) < width * height) ++varied_pictures;

      for (sl::Renderer& renderer : tiled) {
        INFO(std::string{sl::name_of(target)}, ", ", renderer.options().threads, " threads, seed ",
             seed);
        sl::Framebuffer image{width, height};
        renderer.render(scene, image, distances);
        CHECK(difference(image, expected) == 0);
        CHECK(distances == expected_distances);
      }
    }
    CHECK(varied_pictures > 120);
  }
}

TEST_CASE("a crowd that hides most of itself comes out the same, for less work") {
  Random random{1};
  sl::Scene scene;
  const sl::Mesh knot = sl::make_knot(0.3f, 60, 10);
  for (int i = 0; i < 300; ++i)
    scene.add(knot, {.diffuse = random.vector(0, 1)},
              sl::placed(random.vector()) * scaled(glm::vec3{0.5f}));
  sl::Framebuffer image = render(scene, 600, 400);
  CHECK(sl::Renderer{}.render(scene, image).fragments * 2 <
        sl::Renderer{{.driver = sl::Driver::stepwise}}.render(scene, image).fragments);
}

TEST_CASE("nothing is written outside the frame") {
  constexpr sl::Pixel untouched = 0x12345678;
  for (unsigned seed = 0; seed < 40; ++seed) {
    Random random{seed};
    sl::Scene scene = random_scene(random);
    scene.draw_over_frame = false;
    const sl::Rectangle area{3, 2, seed % 2 == 0 ? 64 : random.integer(1, 90),
                             random.integer(1, 60)};
    sl::Framebuffer image{100, 70};
    std::fill(image.pixels().begin(), image.pixels().end(), untouched);
    sl::Renderer{}.render(scene, sl::subframe(image, area));
    CHECK(count(image, untouched) == 7000 - area.width * area.height);
    CHECK(image.pixel(2 + area.width, 1 + area.height) != untouched);
  }
}

TEST_CASE("two renderers work side by side") {
  Random random{5};
  sl::Scene scene = random_scene(random);
  scene.draw_over_frame = false;
  const sl::Framebuffer expected = render(scene, 200, 150);
  std::atomic<int> matches = 0;
  const auto work = [&] {
    sl::Renderer renderer{{.threads = 2}};
    sl::Framebuffer image{200, 150};
    for (int i = 0; i < 20; ++i) {
      renderer.render(scene, image);
      if (image == expected) ++matches;
    }
  };
  std::thread other{work};
  work();
  other.join();
  CHECK(matches == 40);
}

TEST_CASE("the thread pool runs each task once, and passes on the first exception") {
  sl::ThreadPool pool{5};
  std::vector<int> runs(40);
  for (int round = 0; round < 2000; ++round)
    pool.for_each(round % 40 + 1, [&](int index, int) { ++runs[index]; });
  for (int index = 0; index < 40; ++index) CHECK(runs[index] == 50 * (40 - index));
  CHECK_THROWS_WITH(pool.for_each(30,
                                  [](int index, int) {
                                    if (index >= 7) throw sl::Error{std::to_string(index)};
                                  }),
                    "7");
}
