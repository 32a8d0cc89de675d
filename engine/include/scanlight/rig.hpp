#pragma once

// What moves a model: a tree of nodes, clips that animate them, and what each part hangs from.
// `load_model` fills this in; fill it in yourself to animate a model made in code.

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <scanlight/glm_layout.hpp>
#include <string>
#include <vector>

namespace scanlight {

/// Scaled, then rotated, then moved.
struct NodeTransform {
  glm::vec3 translation{0};
  glm::quat rotation{1, glm::vec3{0}};  // GLM 1.0 lets a macro reorder four numbers, but not these
  glm::vec3 scale{1};
};

struct Node {
  std::string name{};
  int parent = -1;  ///< An earlier node, or -1.
  NodeTransform rest{};
};

template <class Value>
struct Keyframe {
  float seconds = 0;
  Value value{};
};

/// One node's keyframes, in order of time. An empty list leaves that part at rest.
struct Track {
  int node = 0;
  std::vector<Keyframe<glm::vec3>> translation{};
  std::vector<Keyframe<glm::quat>> rotation{};
  std::vector<Keyframe<glm::vec3>> scale{};
};

struct Clip {
  std::string name{};
  float seconds = 0;
  std::vector<Track> tracks{};
};

struct Joint {
  int node = 0;
  glm::mat4 node_from_mesh{1};  ///< The inverse bind matrix.
};

/// A rigid part follows one node. A skinned one follows the joints that its mesh's vertices name.
struct Binding {
  int node = 0;
  std::vector<Joint> joints{};
};

struct Rig {
  std::vector<Node> nodes{};
  std::vector<Clip> clips{};
  std::vector<Binding> bindings{};  ///< One for each part.
};

/// A transform for each of a rig's nodes, relative to its parent. Change them as you like.
using Pose = std::vector<NodeTransform>;

/// From `a` at a share of 0 to `b` at 1.
[[nodiscard]] Pose blend(Pose a, const Pose& b, float share);

}  // namespace scanlight
