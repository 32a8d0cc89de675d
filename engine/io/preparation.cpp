#include "io/preparation.hpp"

#include <algorithm>
#include <scanlight/error.hpp>

#include "io/containment/budget.hpp"
#include "support/components.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

bool is_finite_everywhere(const MeshData& data) {
  return std::all_of(data.positions.begin(), data.positions.end(), is_finite<3, float>);
}

bool can_move(const Rig& rig) {
  return !rig.clips.empty() ||
         std::any_of(rig.bindings.begin(), rig.bindings.end(),
                     [](const Binding& binding) { return !binding.joints.empty(); });
}

/// Some programs write an alpha channel and leave it at zero.
Texture texture_from(Image image) {
  if (std::all_of(image.pixels.begin(), image.pixels.end(),
                  [](Pixel pixel) { return pixel >> 24 == 0; })) {
    for (Pixel& pixel : image.pixels) pixel |= 0xFF000000;
  }
  return {image.width, image.height, image.pixels};
}

/// A small file can ask for a great many copies of a mesh.
void check_triangle_count(const Draft& draft) {
  double triangles = 0;
  for (const Placement& placement : draft.placements) {
    const MeshData& polygons = draft.meshes.at(placement.mesh).parts[0];
    triangles += static_cast<double>(polygons.indices.size() - 2 * polygons.polygon_sizes.size());
  }
  require_range("the number of its triangles, counting each copy,", triangles, 0, 1e9);
}

}  // namespace

Preparation::Preparation(Draft draft, const MeshOptions& options)
    : draft_{std::move(draft)},
      options_{options},
      textures_(draft_.images.size()),
      image_errors_(draft_.images.size()),
      meshes_(draft_.meshes.size()),
      has_colors_(draft_.meshes.size()) {
  check_triangle_count(draft_);
}

DraftImage Preparation::take_image(std::size_t index) {
  return take_contents(draft_.images[index]);
}

void Preparation::make_texture(std::size_t index, const std::function<Image()>& decoded) {
  const std::string subject = "texture '" + draft_.images[index].name + "' can't be read: ";
  try {
    textures_[index] = texture_from(decoded());
  } catch (const ReaderFailed& failure) {
    throw Error{subject + failure.what()};
  } catch (const std::runtime_error& error) {
    image_errors_[index] = subject + error.what();
  }
}

void Preparation::make_mesh(std::size_t index) {
  DraftMesh& mesh = draft_.meshes[index];
  MeshOptions options = options_;
  if (!draft_.materials.at(mesh.material).relief.image) options.make_tangents = false;
  for (int kind = 0; kind < 3; ++kind) {
    if (!mesh.parts[kind].colors.empty()) has_colors_[index] = 1;
    if (!is_finite_everywhere(mesh.parts[kind])) all_finite_ = false;
    meshes_[index][kind] = Mesh{std::move(mesh.parts[kind]), options};
  }
}

/// Makes an object of each placed mesh, and gives the rig a binding for it.
std::vector<Object> Preparation::place_parts() {
  std::vector<Object> parts;
  for (const Placement& placement : draft_.placements) {
    const Material material =
        scanlight::finish(draft_.materials.at(draft_.meshes.at(placement.mesh).material), textures_,
                          has_colors_[placement.mesh] != 0);
    for (const Mesh& mesh : meshes_[placement.mesh]) {
      if (mesh.prepared() == nullptr) continue;
      parts.push_back({mesh, material, placement.world_from_mesh});
      draft_.rig.bindings.push_back(placement.binding);
    }
  }
  return parts;
}

Model Preparation::finish(const std::string& name) {
  Warnings& warnings = draft_.warnings;
  if (!all_finite_) warnings.add("faces with a corner that is not a finite number were left out");
  for (const std::string& error : image_errors_) {
    if (!error.empty()) warnings.add(error);
  }

  std::vector<Object> parts = place_parts();
  const Bounds bounds = bounds_of(parts);
  if (bounds.empty()) throw Error{"it holds no triangles, lines or points"};
  // A camera has to stand back from it, and still be within a float's range.
  require_range("its largest coordinate", largest_of(glm::max(-bounds.lower, bounds.upper)), 0,
                1e33);
  make_visible(parts, warnings);
  for (std::string& warning : warnings.list) warning.insert(0, name + ": ");
  return Model{std::move(parts), std::move(warnings.list),
               can_move(draft_.rig) ? std::move(draft_.rig) : Rig{}, std::move(draft_.files)};
}

}  // namespace scanlight
