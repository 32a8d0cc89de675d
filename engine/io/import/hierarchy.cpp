// Nodes, bones and animation clips.

#include <algorithm>

#include "io/import/import.hpp"
#include "support/validation.hpp"

namespace scanlight {
namespace {

using NodesByName = std::map<std::string, int>;

glm::vec3 value_of(const aiVector3D& v) { return {v.x, v.y, v.z}; }
glm::quat value_of(const aiQuaternion& q) { return {q.w, q.x, q.y, q.z}; }

/// Loses any shear, which is why a model that doesn't move keeps its matrices instead.
NodeTransform decompose(const glm::dmat4& matrix) {
  glm::dmat3 axes{matrix};
  glm::dvec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
  if (glm::determinant(axes) < 0) scale = -scale;
  for (int i = 0; i < 3; ++i) axes[i] = scale[i] == 0 ? glm::dmat3{1}[i] : axes[i] / scale[i];
  return {glm::vec3{matrix[3]}, glm::normalize(glm::quat_cast(glm::mat3{axes})), scale};
}

template <class Key, class Value>
void read_keys(const Key* keys, unsigned count, double ticks_per_second,
               std::vector<Keyframe<Value>>& out) {
  for (const Key& key : std::span{keys, keys == nullptr ? 0 : count}) {
    const auto seconds = static_cast<float>(key.mTime / ticks_per_second);
    if (std::isfinite(seconds) && (out.empty() || seconds >= out.back().seconds))
      out.push_back({seconds, value_of(key.mValue)});
  }
}

std::vector<Clip> read_clips(const aiScene& scene, const NodesByName& node_by_name) {
  std::vector<Clip> clips;
  for (const aiAnimation* animation : std::span{scene.mAnimations, scene.mNumAnimations}) {
    const double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
    Clip clip{animation->mName.C_Str(), static_cast<float>(animation->mDuration / rate)};
    const bool taken = std::any_of(clips.begin(), clips.end(),
                                   [&](const Clip& other) { return other.name == clip.name; });
    if (clip.name.empty() || taken) clip.name += std::to_string(clips.size());
    for (const aiNodeAnim* channel : std::span{animation->mChannels, animation->mNumChannels}) {
      const auto node = node_by_name.find(channel->mNodeName.C_Str());
      if (node == node_by_name.end()) continue;
      Track& track = clip.tracks.emplace_back(Track{node->second});
      read_keys(channel->mPositionKeys, channel->mNumPositionKeys, rate, track.translation);
      read_keys(channel->mRotationKeys, channel->mNumRotationKeys, rate, track.rotation);
      read_keys(channel->mScalingKeys, channel->mNumScalingKeys, rate, track.scale);
    }
    if (!clip.tracks.empty()) clips.push_back(std::move(clip));
  }
  return clips;
}

/// A mesh's bones, and then the joint for its vertices that have none.
void bind_bones(const aiMesh& mesh, const NodesByName& node_by_name, Binding& binding) {
  if (!mesh.HasBones()) return;
  const Joint rigid{binding.node};
  for (const aiBone* bone : std::span{mesh.mBones, mesh.mNumBones}) {
    const auto node = node_by_name.find(bone->mName.C_Str());
    binding.joints.push_back(
        node == node_by_name.end() ? rigid : Joint{node->second, to_glm(bone->mOffsetMatrix)});
  }
  binding.joints.push_back(rigid);
}

}  // namespace

void import_hierarchy(const aiScene& scene, const glm::dmat4& world_from_file, Draft& draft) {
  struct Waiting {
    const aiNode* node;
    int parent, depth;
    glm::dmat4 world_from_parent;
  };
  NodesByName node_by_name;
  std::vector<Node>& nodes = draft.rig.nodes;
  nodes.push_back({"", -1, decompose(world_from_file)});

  for (std::vector<Waiting> waiting{{scene.mRootNode, 0, 1, world_from_file}}; !waiting.empty();) {
    const auto [node, parent, depth, world_from_parent] = waiting.back();
    waiting.pop_back();
    if (node == nullptr) continue;
    require_range("the depth of its nodes", depth, 0, max_node_depth);
    const int index = static_cast<int>(nodes.size());
    const glm::dmat4 world_from_node = world_from_parent * to_glm(node->mTransformation);
    nodes.push_back({node->mName.C_Str(), parent, decompose(to_glm(node->mTransformation))});
    node_by_name.emplace(nodes.back().name, index);
    for (const unsigned mesh : std::span{node->mMeshes, node->mNumMeshes}) {
      if (mesh < scene.mNumMeshes) draft.placements.push_back({mesh, world_from_node, {index}});
    }
    require_range("the number of its nodes and parts",
                  static_cast<double>(std::max(nodes.size(), draft.placements.size())), 0,
                  max_objects);
    for (unsigned child = node->mNumChildren; child-- > 0;)
      waiting.push_back({node->mChildren[child], index, depth + 1, world_from_node});
  }
  if (draft.placements.empty()) {  // meshes that no node uses
    for (unsigned mesh = 0; mesh < scene.mNumMeshes; ++mesh)
      draft.placements.push_back({mesh, world_from_file, {0}});
  }
  for (Placement& placement : draft.placements)
    bind_bones(*scene.mMeshes[placement.mesh], node_by_name, placement.binding);
  draft.rig.clips = read_clips(scene, node_by_name);
}

}  // namespace scanlight
