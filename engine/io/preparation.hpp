#pragma once

#include <atomic>
#include <functional>

#include "io/draft/draft.hpp"

namespace scanlight {

/// Turns a Draft into a Model, in steps: one for each texture and one for each mesh. They may be
/// taken in any order, and on separate threads.
class Preparation {
 public:
  /// Like all the rest, it throws Error with only the cause.
  Preparation(Draft draft, const MeshOptions& options);

  [[nodiscard]] std::size_t texture_count() const { return textures_.size(); }
  [[nodiscard]] std::size_t mesh_count() const { return meshes_.size(); }

  /// Hands over what `decode` needs for one texture.
  [[nodiscard]] DraftImage take_image(std::size_t index);

  /// If `decoded` throws an Error, that becomes a warning, and the model does without.
  void make_texture(std::size_t index, const std::function<Image()>& decoded);

  void make_mesh(std::size_t index);

  /// Call it once, after every step. The warnings begin with the model's `name`.
  [[nodiscard]] Model finish(const std::string& name);

 private:
  [[nodiscard]] std::vector<Object> place_parts();

  Draft draft_;
  MeshOptions options_;
  std::vector<Texture> textures_;  // empty where an image can't be read
  std::vector<std::string> image_errors_;
  std::vector<std::array<Mesh, 3>> meshes_;
  std::vector<char> has_colors_;  // for each mesh
  std::atomic<bool> all_finite_ = true;
};

}  // namespace scanlight
