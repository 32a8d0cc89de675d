#pragma once

#include <filesystem>
#include <memory>
#include <scanlight/object.hpp>
#include <scanlight/rig.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scanlight {

enum class Playback { loop, once };

/// The files that a model depends on, as absolute paths: to load it again when one changes, or to
/// keep from writing over one.
struct ModelFiles {
  /// The model's own file, and each material library, buffer and texture that it names.
  std::vector<std::filesystem::path> found{};
  /// Where a file or its folder was looked for, and nothing was there.
  std::vector<std::filesystem::path> missing{};
};

/// A cheap, shared handle to an immutable group of objects, usually loaded from a file.
class Model {
 public:
  /// With a rig, the parts' transforms and joints come from it. Throws Error if it contradicts
  /// itself.
  explicit Model(std::vector<Object> parts, std::vector<std::string> warnings = {}, Rig rig = {},
                 ModelFiles files = {});
  Model() : Model(std::vector<Object>{}) {}

  /// At rest. Each part's transform holds its whole chain of nodes.
  [[nodiscard]] std::span<const Object> parts() const { return contents_->parts; }

  /// What was missing from the file, and each repair that involved a guess.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return contents_->warnings; }

  /// Empty for a model that was made in code.
  [[nodiscard]] const ModelFiles& files() const { return contents_->files; }

  [[nodiscard]] Bounds bounds() const { return bounds_of(parts()); }

  /// Empty for a model with neither bones nor animation.
  [[nodiscard]] const Rig& rig() const { return contents_->rig; }

  /// By its name, or the part of that after a '|'. Throws an Error that lists the clips.
  [[nodiscard]] const Clip& clip(std::string_view name) const;

  [[nodiscard]] Pose rest_pose() const;
  [[nodiscard]] Pose pose(std::string_view clip_name, float seconds,
                          Playback playback = Playback::loop) const;

  /// From a node's space to the model's: for attaching something to a bone.
  [[nodiscard]] glm::mat4 node_transform(const Pose& pose, std::string_view node_name) const;

  /// Moves copies of `parts()` into a pose.
  void apply(const Pose& pose, std::span<Object> copies) const;

 private:
  struct Contents {
    std::vector<Object> parts;
    std::vector<std::string> warnings;
    Rig rig;
    ModelFiles files;
  };
  std::shared_ptr<const Contents> contents_;
};

/// Plays a model's clips, and fades from one to the next.
class Animator {
 public:
  explicit Animator(Model model) : model_{std::move(model)} {}

  /// Does nothing if that clip is playing already, so it can be called every frame.
  void play(std::string_view clip_name, float fade_seconds = 0.2f,
            Playback playback = Playback::loop);
  void advance(float seconds);

  [[nodiscard]] Pose pose() const;

  /// A clip that plays once has reached its end.
  [[nodiscard]] bool finished() const;

 private:
  struct Playing {
    std::string clip;
    Playback playback;
    float fade_seconds;
    double seconds;
  };

  Model model_;
  std::vector<Playing> playing_;  // each fades in over those before it
};

}  // namespace scanlight
