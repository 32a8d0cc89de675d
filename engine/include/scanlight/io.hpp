#pragma once

// Files: scanlight::io. Each function throws an Error that names the file and the cause.

#include <filesystem>
#include <functional>
#include <scanlight/explain.hpp>
#include <scanlight/frame.hpp>
#include <scanlight/model.hpp>
#include <scanlight/overlay.hpp>

namespace scanlight {

/// The axis that points up in a file. The model is turned so that it becomes Y.
enum class UpAxis {
  automatic,  ///< What the file or its format says; Y if neither does.
  x,
  y,
  z,
  minus_x,
  minus_y,
  minus_z,
};

struct LoadOptions {
  MeshOptions mesh{};
  UpAxis up = UpAxis::automatic;
  /// Assimp and stb_image can crash or hang on a damaged file. This makes that an Error, by reading
  /// the model and its images in child processes. A few rare formats are refused without it: see
  /// docs/loading.md.
  bool try_in_child = false;
  /// Called now and then with the share that is done, 0 to 1; from any thread, one at a time.
  std::function<void(float)> progress{};
};

struct ImageOptions {
  bool try_in_child = false;  ///< As for a model.
};

/// Reads glTF, OBJ, FBX, Collada, STL, PLY and whatever else Assimp knows, with its textures.
[[nodiscard]] Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a PNG, JPEG, TGA, BMP, GIF, PSD or PPM image.
[[nodiscard]] Texture load_texture(const std::filesystem::path& path, Sampler sampler = {},
                                   const ImageOptions& options = {});

/// The same formats, as a frame.
[[nodiscard]] Framebuffer load_image(const std::filesystem::path& path,
                                     const ImageOptions& options = {});

[[nodiscard]] Font load_font(const std::filesystem::path& path);

/// Writes a PNG or, for a name that ends in .ppm, a binary PPM. A PNG has alpha only if some pixel
/// needs it. An existing file is replaced only once the new one is complete, and a signal that
/// would end the program waits until then. A pipe, a device or /dev/stdout is written to directly.
void save_image(FrameView frame, const std::filesystem::path& path);
void save_image(const Framebuffer& frame, const std::filesystem::path& path);

/// An object with "color": [r, g, b] and "fragments": [...].
[[nodiscard]] std::string to_json(const PixelStory& story);

}  // namespace scanlight
