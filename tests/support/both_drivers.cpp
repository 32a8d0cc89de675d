#include "support/both_drivers.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/random_scene.hpp"

namespace test {

std::string BothDrivers::fault_in(Random& random) {
  constexpr sl::Pixel untouched = 0xFF123456;
  const sl::Rectangle area{2, 1, random.integer(1, 64), random.integer(1, 40)};
  const sl::Scene scene = random_scene(random);
  sl::Framebuffer expected{70, 44};
  std::fill(expected.pixels().begin(), expected.pixels().end(), untouched);
  sl::Framebuffer image = expected;

  const std::string refusal =
      error_from([&] { stepwise_.render(scene, sl::subframe(expected, area)); });
  if (error_from([&] { tiled_.render(scene, sl::subframe(image, area)); }) != refusal)
    return "only one driver refuses it: " + refusal;
  if (!refusal.empty()) {
    const std::string subject = refusal.substr(0, refusal.find(' '));
    return contains(subject, ".") ? "" : "no field is named: " + refusal;
  }
  ++scenes_drawn_;
  if (image != expected) return "the drivers disagree";
  sl::fill_rectangle(image, area, sl::Color{0});
  return std::count(image.pixels().begin(), image.pixels().end(), untouched) ==
                 70 * 44 - area.width * area.height
             ? ""
             : "it wrote outside the frame";
}

}  // namespace test
