#include <scanlight/error.hpp>

#include "io/image_codecs.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes{reinterpret_cast<const char*>(data), size};
  const glm::dvec2 claimed = scanlight::claimed_size(bytes);
  if (claimed.x * claimed.y > 1e6) return -1;  // allowed, but slow
  try {
    static_cast<void>(scanlight::decode_image(bytes));
  } catch (const scanlight::Error&) {
    return 0;
  }
  return 0;
}
