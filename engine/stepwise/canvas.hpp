#pragma once

// The stepwise driver's memory: a colour and a depth for every sample, and the layers above them.

#include <algorithm>
#include <scanlight/frame.hpp>
#include <vector>

#include "pipeline/blending.hpp"

SCANLIGHT_BEGIN_TARGET

struct Sample {
  int color;
  float depth = no_depth;
  Identity identity{-1, -1};
};

/// A fragment that waits until the opaque picture is complete.
struct Layer {
  std::size_t sample;
  float depth;
  Identity identity;
  Rgba<float> color;
};

class Canvas {
 public:
  explicit Canvas(const View& view)
      : view_{view},
        samples_(index_of(0, view.height), Sample{static_cast<int>(view.background)}) {}

  Sample& at(int x, int y) { return samples_[index_of(x, y)]; }

  void add_layer(int x, int y, float depth, Identity identity, const Rgba<float>& color) {
    layers_.push_back({index_of(x, y), depth, identity, color});
  }

  /// At each sample, puts the layers over the opaque colour from far to near.
  void composite_layers() {
    std::sort(layers_.begin(), layers_.end(), [](const Layer& a, const Layer& b) {
      return a.sample != b.sample ? a.sample < b.sample
                                  : is_under(a.depth, a.identity, b.depth, b.identity);
    });
    for (auto layer = layers_.begin(); layer != layers_.end();) {
      const std::size_t index = layer->sample;
      Rgba<float> color = read_pixel(view_, samples_[index].color);
      for (; layer != layers_.end() && layer->sample == index; ++layer)
        color = over(layer->color, color);
      samples_[index].color = write_pixel(view_, color);
    }
  }

  void copy_to(FrameView frame) const {
    std::vector<int> colors(samples_.size());
    std::transform(samples_.begin(), samples_.end(), colors.begin(),
                   [](const Sample& sample) { return sample.color; });
    const int step = view_.supersampling;
    for (int y = 0; y < frame.height; ++y) {
      const int* row = &colors[index_of(0, y * step)];
      for (int x = 0; x < frame.width; ++x) {
        frame.row(y)[x] = static_cast<Pixel>(
            step == 1 ? row[x] : resolve_samples(view_, row, x * step, view_.width));
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y) * view_.width + x;
  }

  const View& view_;
  std::vector<Sample> samples_;
  std::vector<Layer> layers_;
};

SCANLIGHT_END_TARGET
