#pragma once

#include <cstdint>
#include <memory>
#include <scanlight/cpu_target.hpp>
#include <scanlight/frame.hpp>
#include <scanlight/scene.hpp>

namespace scanlight {

/// The two drivers run the same stages and give the same bytes.
enum class Driver {
  tiled,     ///< SIMD and threads; skips what can't be seen.
  stepwise,  ///< One triangle and one pixel at a time, in plain `float`: the one to debug.
};

struct RendererOptions {
  Driver driver = Driver::tiled;
  int threads = 0;  ///< Up to 256, counting the caller's. 0 means one for each core.
  CpuTarget target = CpuTarget::best;
};

/// The work that went into a frame. Apart from `triangles`, it depends on the driver.
struct FrameStats {
  std::uint64_t triangles = 0;  ///< In the scene, seen or not, instances counted.
  std::uint64_t spans = 0;
  std::uint64_t fragments = 0;  ///< Pixels of spans that reached the depth test.
  /// Polygons, vertices and pixels lit. A polygon or vertex counts once however many tiles use it.
  std::uint64_t lighting_calls = 0;
  /// The lights that those calls had to consider, in all. A light with a `range` is left out of
  /// most.
  std::uint64_t lights_considered = 0;

  /// Adds to both of the above.
  void count_lighting(std::uint64_t calls, std::size_t lights_in_each) {
    lighting_calls += calls;
    lights_considered += calls * lights_in_each;
  }

  FrameStats& operator+=(const FrameStats& other);
};

/// Draws scenes. It keeps threads and working memory between frames, but nothing of the picture.
/// Use one renderer from one thread at a time; separate renderers share nothing.
class Renderer {
 public:
  Renderer() : Renderer(RendererOptions{}) {}
  explicit Renderer(const RendererOptions& options);
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Writes every pixel of the frame. Throws Error for a camera, light or frame that makes no
  /// sense, and skips an object whose transform is not finite.
  FrameStats render(const Scene& scene, FrameView frame);

  /// Also reads out the depth buffer, as width * height distances along the camera's axis, row by
  /// row: that of the opaque surface at each pixel, or infinity.
  FrameStats render(const Scene& scene, FrameView frame, std::span<float> distances);

  /// The options in force, with `threads` and `target` resolved.
  [[nodiscard]] const RendererOptions& options() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace scanlight
