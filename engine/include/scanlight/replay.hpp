#pragma once

#include <memory>
#include <scanlight/explain.hpp>
#include <scanlight/frame.hpp>

namespace scanlight {

/// A span as it was drawn.
struct ReplayedSpan {
  SpanStory span;
  Interpolated first, last;  ///< At its two ends.
  int pixels_won = 0;
};

/// A frame in slow motion: a recording of the stepwise driver, played back a span at a time.
/// Supersampling is left out.
class Replay {
 public:
  Replay(const Scene& scene, glm::ivec2 frame_size);
  Replay(Replay&&) noexcept;
  Replay& operator=(Replay&&) noexcept;
  ~Replay();

  /// Each returns false if there was nothing left to draw.
  bool draw_span();
  bool finish_triangle();

  void rewind();

  /// What has been drawn so far; after the last span, the finished frame.
  [[nodiscard]] const Framebuffer& picture() const;

  /// The last one drawn; nothing at the start.
  [[nodiscard]] std::optional<ReplayedSpan> current() const;

  [[nodiscard]] std::size_t spans_drawn() const;
  [[nodiscard]] std::size_t span_count() const;

 private:
  struct Recording;
  std::unique_ptr<Recording> recording_;
};

}  // namespace scanlight
