#include "window/resolution.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace scanlight {
namespace {

// Shares of a frame's period. The system needs some of it too, to put the frame on the screen, and
// the gap between the two limits keeps the resolution from going up and down by turns.
constexpr float too_much_work = 0.85f, wanted_work = 0.72f, little_work = 0.6f;

constexpr float seconds_between_changes = 0.25f;
constexpr float fewest_pixels = 240;  // along the shorter side

}  // namespace

void Resolution::adapt(Timing timing, float period, glm::ivec2 window) {
  recent_.push_back(timing);
  float elapsed = 0;
  for (const Timing& frame : recent_) elapsed += frame.interval;
  if (elapsed < seconds_between_changes || recent_.size() < 3) return;

  // Medians, so that one slow frame, such as one that loads a level, changes nothing.
  const auto median = [&](float Timing::* field) {
    const auto middle = recent_.begin() + std::ssize(recent_) / 2;
    std::ranges::nth_element(recent_, middle, {}, field);
    return (*middle).*field / period;
  };
  const float work = median(&Timing::work);
  const bool late = median(&Timing::interval) > 1.2f;
  recent_.clear();

  // Most of the work goes with the number of pixels, which is the square of the scale.
  const float fitting = std::sqrt(wanted_work / std::max(work, 0.01f));
  if (work > too_much_work) {
    scale_ *= fitting;
  } else if (late && work > little_work) {
    scale_ *= 0.9f;
  } else if (work < (late ? little_work / 2 : little_work)) {  // a phone may be late to save power
    scale_ *= std::min(fitting, 1.1f);
  }
  const float least = fewest_pixels / static_cast<float>(std::min(window.x, window.y));
  scale_ = std::min(std::max(scale_, least), 1.0f);
}

glm::ivec2 Resolution::frame_size(glm::ivec2 window) const {
  return glm::max(glm::ivec2{glm::round(glm::vec2{window} * scale_)}, 1);
}

}  // namespace scanlight
