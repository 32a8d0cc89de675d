#pragma once

// The stepwise driver's memory: a colour and a depth for every sample, and the layers above them.

#include <algorithm>
#include <scanlight/overlay.hpp>
#include <vector>

#include "pipeline/atmosphere.hpp"
#include "pipeline/blending.hpp"

SCANLIGHT_BEGIN_TARGET

struct Sample {
  int color = 0;
  float depth = no_depth;
  Identity identity{-1, -1};
  float surface_depth = no_depth;  ///< The depth, leaving out wireframe lines drawn on top.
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
  /// The samples that it holds, from (left, top) up to (right, bottom): usually the whole view.
  const int left, top, right, bottom;

  /// `target` is where the pixels of `area` will go.
  Canvas(const View& view, Rectangle area, Target target)
      : left{area.x * view.supersampling},
        top{area.y * view.supersampling},
        right{left + area.width * view.supersampling},
        bottom{top + area.height * view.supersampling},
        view_{view},
        target_{target},
        samples_(index_of(left, bottom)) {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        at(x, y).color = view.keeps_frame
                             ? static_cast<int>(target.colors.pixel((x - left) / view.supersampling,
                                                                    (y - top) / view.supersampling))
                             : background_pixel(view, to_float(x), to_float(y));
      }
    }
  }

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

  void copy_to_target() const {
    std::vector<int> colors(samples_.size());
    std::transform(samples_.begin(), samples_.end(), colors.begin(),
                   [](const Sample& sample) { return sample.color; });
    const int step = view_.supersampling;
    float* depth = target_.depths;
    for (int y = top; depth != nullptr && y < bottom; y += step) {
      for (int x = left; x < right; x += step) *depth++ = samples_[index_of(x, y)].surface_depth;
    }
    for (int y = 0; y < target_.colors.height; ++y) {
      const int* row = &colors[index_of(left, top + y * step)];
      for (int x = 0; x < target_.colors.width; ++x) {
        target_.colors.row(y)[x] = static_cast<Pixel>(
            step == 1 ? row[x] : resolve_samples(view_, row, x * step, right - left));
      }
    }
  }

 private:
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>(y - top) * (right - left) + (x - left);
  }

  const View& view_;
  Target target_;
  std::vector<Sample> samples_;
  std::vector<Layer> layers_;
};

SCANLIGHT_END_TARGET
