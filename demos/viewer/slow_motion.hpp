#pragma once

#include <scanlight/replay.hpp>
#include <scanlight/window.hpp>

#include "hud.hpp"

namespace viewer {

/// The frame being drawn, span by span, with a magnifier on the span in hand.
class SlowMotion {
 public:
  SlowMotion(const scanlight::Scene& scene, glm::ivec2 size) : replay_{scene, size} {}

  /// Takes its keys, and moves on if it is playing.
  void update(const scanlight::Window& window);
  void draw(scanlight::FrameView frame, Hud& hud, const std::string& key_to_leave) const;

  [[nodiscard]] bool playing() const { return playing_; }

 private:
  void draw_magnifier(scanlight::FrameView frame, const scanlight::SpanStory& span) const;

  scanlight::Replay replay_;
  bool playing_ = true;
  float spans_per_second_ = 120;
  float spans_due_ = 0;
};

}  // namespace viewer
