#pragma once

// PPM and its grey twin PGM, as text or binary: the formats that a first renderer writes. stb_image
// reads neither as text, ignores their maximum value, and overruns its buffer on 16-bit samples.

#include "io/images/codecs.hpp"

namespace scanlight {

[[nodiscard]] bool is_netpbm(std::string_view bytes);

/// What the header says; zero if it is damaged.
[[nodiscard]] glm::ivec2 netpbm_size(std::string_view bytes);

/// Throws Error with only the cause.
[[nodiscard]] Image decode_netpbm(std::string_view bytes);

}  // namespace scanlight
