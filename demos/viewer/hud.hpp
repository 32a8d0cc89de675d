#pragma once

// The text that the viewer lays over its picture.

#include <scanlight/overlay.hpp>
#include <scanlight/renderer.hpp>
#include <string>
#include <vector>

namespace viewer {

class Hud {
 public:
  /// Notes start at `top`.
  Hud(scanlight::FrameView frame, float pixel_density, int top = 0);

  /// One line along the bottom edge.
  void status(const std::string& text) const;

  /// In the top left corner, wrapped to fit. Each call goes below the last.
  void note(const std::string& text, scanlight::Color color = {1, 1, 1});

  /// Rows of a key and what it does, in the top left corner.
  void table(const std::vector<std::pair<std::string, std::string>>& rows);

  [[nodiscard]] int top() const { return top_; }

  void progress(const std::string& label, float share) const;

 private:
  void panel(glm::ivec2 position, glm::ivec2 size) const;

  scanlight::FrameView frame_;
  int line_height_;
  int margin_;
  int top_;
  int next_y_ = top_;
};

/// Its name, with a capital letter.
[[nodiscard]] std::string title_of(scanlight::Shading shading);

/// Such as "Phong   1.2 ms   6,320 triangles   412,003 lighting calls".
[[nodiscard]] std::string describe_frame(scanlight::Shading shading, double milliseconds,
                                         const scanlight::FrameStats& stats);

}  // namespace viewer
