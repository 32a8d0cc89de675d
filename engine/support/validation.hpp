#pragma once

// Checks on what users pass in. Each throws an Error that names the field, its value and the fix.

#include <cstddef>
#include <scanlight/scene.hpp>
#include <string_view>

namespace scanlight {

/// A draw's index has 22 bits, and an object can need two draws.
inline constexpr std::size_t max_objects = std::size_t{1} << 21;

/// NaN is in no range.
void require_range(std::string_view field, double value, double low, double high);

/// Of a frame or a texture, from `least` to the limit on each side.
void require_size(std::string_view what, int width, int height, int least);

/// Everything in a scene but its objects.
void validate_settings(const Scene& scene, int frame_width, int frame_height);

}  // namespace scanlight
