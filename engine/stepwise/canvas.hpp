#pragma once

// The stepwise driver's memory: a colour and a depth for every sample, and the layers above them.

#include <algorithm>
#include <scanlight/explain.hpp>
#include <scanlight/overlay.hpp>
#include <vector>

#include "effects/blending.hpp"
#include "effects/sky.hpp"
#include "frame/working_color.hpp"
#include "pipeline/span.hpp"

SCANLIGHT_BEGIN_TARGET

struct Sample {
  int color = 0;
  float depth = no_depth;
  Identity identity{-1, -1};
  float true_depth = no_depth;  ///< Without any bias.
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

  /// `target` is where the pixels of `area` will go. Without `sorts_layers`, each layer is blended
  /// as it comes.
  Canvas(const View& view, Rectangle area, Target target, bool sorts_layers)
      : left{area.x * view.supersampling},
        top{area.y * view.supersampling},
        right{left + area.width * view.supersampling},
        bottom{top + area.height * view.supersampling},
        view_{view},
        target_{target},
        sorts_layers_{sorts_layers},
        samples_(index_of(left, bottom)) {
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) at(x, y).color = background_at(x, y);
    }
  }

  Sample& at(int x, int y) { return samples_[index_of(x, y)]; }

  void write_depth(int x, int y, float depth, Identity identity, float true_depth) {
    at(x, y) = {at(x, y).color, depth, identity, true_depth};
  }

  Outcome write_color(Pass pass, int x, int y, float depth, Identity identity,
                      const Rgba<float>& color) {
    int& pixel = at(x, y).color;
    if (pass != Pass::layer) {
      pixel = pass == Pass::depth_only ? background_at(x, y) : opaque_pixel(view_, color.color);
      return Outcome::visible;
    }
    if (sorts_layers_) {
      layers_.push_back({index_of(x, y), depth, identity, color});
    } else {
      pixel = write_pixel(view_, over(color, read_pixel(view_, pixel)));
    }
    return Outcome::blended;
  }

  /// Completes the picture of the surfaces, and empties the z-buffer for what goes on top of it.
  void finish_surfaces() {
    composite_layers();
    float* depth = target_.depths;
    for (int y = top; depth != nullptr && y < bottom; y += view_.supersampling) {
      for (int x = left; x < right; x += view_.supersampling)
        *depth++ = view_.depth_only ? at(x, y).depth : at(x, y).true_depth;
    }
    for (Sample& sample : samples_) sample = {sample.color};
  }

  void copy_colors_to_target() const {
    std::vector<int> colors(samples_.size());
    std::transform(samples_.begin(), samples_.end(), colors.begin(),
                   [](const Sample& sample) { return sample.color; });
    const int step = view_.supersampling;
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

  [[nodiscard]] int background_at(int x, int y) const {
    if (!view_.keeps_frame) return background_pixel(view_, to_float(x), to_float(y));
    const int step = view_.supersampling;
    return static_cast<int>(target_.colors.pixel((x - left) / step, (y - top) / step));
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

  const View& view_;
  Target target_;
  bool sorts_layers_;
  std::vector<Sample> samples_;
  std::vector<Layer> layers_;
};

SCANLIGHT_END_TARGET
