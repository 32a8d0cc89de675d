#pragma once

#include <algorithm>
#include <chrono>
#include <vector>

#include "scenes.hpp"

namespace bench {

inline constexpr int views_per_round = 8;

/// The mean milliseconds of a frame over the shot's views. The other renderer has just had the
/// caches and the cores, so each side first runs untimed for a while, and then for long enough.
template <class Render>
double time_round(const Shot& shot, const Render& render) {
  const auto run = [&](int whole_frames, double least_milliseconds) {
    const auto start = std::chrono::steady_clock::now();
    for (int frames = 1;; ++frames) {
      render(shot.camera_at(static_cast<float>(frames % views_per_round) / views_per_round));
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      if (frames % whole_frames == 0 && time.count() >= least_milliseconds)
        return time.count() / frames;
    }
  };
  run(1, 30);
  return run(views_per_round, 50);
}

template <class Action>
double milliseconds_for(const Action& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}
      .count();
}

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

/// Scanlight, ready to draw a shot from any camera.
class Subject {
 public:
  Subject(const Shot& shot, glm::ivec2 size, const sl::RendererOptions& options)
      : scene_{shot.scene}, renderer_{options}, frame_{size.x, size.y} {
    // Maps are interleaved a little in each of the first frames, as the peer compiles its shaders.
    const bool has_pairs =
        std::any_of(scene_.objects.begin(), scene_.objects.end(),
                    [](const sl::Object& object) { return bool{object.material.normal_map}; });
    for (int frame = 0; has_pairs && frame < 64; ++frame)
      render(shot.camera_at(static_cast<float>(frame % views_per_round) / views_per_round));
  }

  sl::FrameStats render(const sl::Camera& camera) {
    scene_.camera = camera;
    return renderer_.render(scene_, frame_);
  }

  double time(const Shot& shot) {
    return time_round(shot, [&](const sl::Camera& camera) { render(camera); });
  }

  [[nodiscard]] const sl::Framebuffer& frame() const { return frame_; }

 private:
  sl::Scene scene_;
  sl::Renderer renderer_;
  sl::Framebuffer frame_;
};

}  // namespace bench
