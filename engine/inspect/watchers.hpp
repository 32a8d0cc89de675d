#pragma once

// The things that watch the stepwise driver, and what they share.

#include "stepwise/driver.hpp"

SCANLIGHT_BEGIN_TARGET

[[nodiscard]] PixelStory tell_story(const Scene& scene, const View& view, glm::ivec2 pixel);
bool stop_at(const Scene& scene, const View& view, glm::ivec2 pixel);
FrameStats render_false_colors(const Scene& scene, Target target);

/// With supersampling, the one sample of a pixel that is studied.
inline glm::ivec2 sample_of(const View& view, glm::ivec2 pixel) {
  return pixel * view.supersampling + view.supersampling / 2;
}

/// Adds the triangles of those clusters whose boxes reach the pixel that a sample is in.
void list_triangles_near(const View& view, const Draw& draw, glm::ivec2 sample,
                         std::vector<SourceTriangle>& list);

/// The span of a triangle or line on a row; empty if it doesn't reach the row.
[[nodiscard]] Span<int> span_of(const Triangle& triangle, int y);

[[nodiscard]] SpanStory describe_span(const Scene& scene, const Triangle& triangle, int y);
[[nodiscard]] Interpolated describe_values(const View& view, const Triangle& triangle, int x,
                                           int y);

/// The texel that each of the draw's maps gives at a fragment.
[[nodiscard]] std::vector<TexelStory> describe_texels(const View& view, const Triangle& triangle,
                                                      const Place<float>& place, MapSet maps);

/// The lighting calls that go into a fragment's colour.
[[nodiscard]] std::vector<LightingStory> describe_lighting(const View& view,
                                                           const Triangle& triangle,
                                                           const Place<float>& place);

SCANLIGHT_END_TARGET
