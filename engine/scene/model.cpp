#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <scanlight/error.hpp>
#include <scanlight/model.hpp>

#include "support/validation.hpp"

namespace scanlight {
namespace {

glm::vec3 between(glm::vec3 a, glm::vec3 b, float share) { return glm::mix(a, b, share); }
glm::quat between(glm::quat a, glm::quat b, float share) {
  return glm::normalize(glm::slerp(a, b, share));
}

/// Holds still before the first keyframe and after the last.
template <class Value>
void sample(const std::vector<Keyframe<Value>>& keys, float seconds, Value& value) {
  if (keys.empty()) return;
  const auto after = std::partition_point(
      keys.begin(), keys.end(), [&](const Keyframe<Value>& key) { return key.seconds <= seconds; });
  if (after == keys.begin() || after == keys.end()) {
    value = (after == keys.begin() ? keys.front() : keys.back()).value;
    return;
  }
  const Keyframe<Value>& before = *(after - 1);
  value = between(before.value, after->value,
                  (seconds - before.seconds) / (after->seconds - before.seconds));
}

void check(const Rig& rig, std::size_t parts) {
  const auto last_node = static_cast<double>(rig.nodes.size()) - 1;
  require_range("the number of the rig's bindings", static_cast<double>(rig.bindings.size()),
                static_cast<double>(parts), static_cast<double>(parts));
  for (int i = 0; i < std::ssize(rig.nodes); ++i)
    require_range("a node's parent", rig.nodes[i].parent, -1, i - 1);
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks)
      require_range("a track's node", track.node, 0, last_node);
  }
  for (const Binding& binding : rig.bindings) {
    require_range("a binding's node", binding.node, 0, last_node);
    for (const Joint& joint : binding.joints)
      require_range("a joint's node", joint.node, 0, last_node);
  }
}

void check_size(const Pose& pose, std::size_t nodes) {
  if (pose.size() != nodes)
    throw Error{"the pose has " + std::to_string(pose.size()) + " nodes instead of " +
                std::to_string(nodes) + "; it is another model's"};
}

std::vector<glm::mat4> model_from_nodes(const Rig& rig, const Pose& pose) {
  check_size(pose, rig.nodes.size());
  std::vector<glm::mat4> matrices(pose.size());
  for (std::size_t i = 0; i < pose.size(); ++i) {
    glm::mat4 local = glm::scale(glm::mat4_cast(pose[i].rotation), pose[i].scale);
    local[3] = {pose[i].translation, 1};
    matrices[i] = rig.nodes[i].parent < 0 ? local : matrices[rig.nodes[i].parent] * local;
  }
  return matrices;
}

/// Throws an Error that lists the names if there is no such thing.
template <class Named>
std::size_t find_named(const std::vector<Named>& things, std::string_view name,
                       const std::string& kind) {
  for (const bool whole : {true, false}) {
    for (std::size_t i = 0; i < things.size(); ++i) {
      const std::string_view own = things[i].name;
      if (name == (whole ? own : own.substr(own.rfind('|') + 1))) return i;
    }
  }
  std::string message = "the model has no " + kind + " '" + std::string{name} + "'; it has" +
                        (things.empty() ? " none" : "");
  for (const Named& thing : things) message += " '" + thing.name + "'";
  throw Error{message};
}

}  // namespace

Pose blend(Pose a, const Pose& b, float share) {
  check_size(b, a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    a[i] = {between(a[i].translation, b[i].translation, share),
            between(a[i].rotation, b[i].rotation, share), between(a[i].scale, b[i].scale, share)};
  }
  return a;
}

Model::Model(std::vector<Object> parts, std::vector<std::string> warnings, Rig rig,
             ModelFiles files) {
  const auto contents = std::make_shared<Contents>(
      Contents{std::move(parts), std::move(warnings), std::move(rig), std::move(files)});
  contents_ = contents;
  for (Object& part : contents->parts) part.placement = glm::mat4{1};  // they may be a scene's
  if (contents->rig.nodes.empty() && contents->rig.clips.empty() && contents->rig.bindings.empty())
    return;
  check(contents->rig, contents->parts.size());
  apply(rest_pose(), contents->parts);
}

const Clip& Model::clip(std::string_view name) const {
  return rig().clips[find_named(rig().clips, name, "clip")];
}

Pose Model::rest_pose() const {
  Pose pose(rig().nodes.size());
  std::transform(rig().nodes.begin(), rig().nodes.end(), pose.begin(),
                 [](const Node& node) { return node.rest; });
  return pose;
}

Pose Model::pose(std::string_view clip_name, float seconds, Playback playback) const {
  const Clip& chosen = clip(clip_name);
  if (playback == Playback::loop && chosen.seconds > 0)
    seconds -= std::floor(seconds / chosen.seconds) * chosen.seconds;
  Pose pose = rest_pose();
  for (const Track& track : chosen.tracks) {
    sample(track.translation, seconds, pose[track.node].translation);
    sample(track.rotation, seconds, pose[track.node].rotation);
    sample(track.scale, seconds, pose[track.node].scale);
  }
  return pose;
}

glm::mat4 Model::node_transform(const Pose& pose, std::string_view node_name) const {
  return model_from_nodes(rig(), pose)[find_named(rig().nodes, node_name, "node")];
}

void Model::apply(const Pose& pose, std::span<Object> copies) const {
  const std::vector<glm::mat4> matrices = model_from_nodes(rig(), pose);
  for (std::size_t part = 0; part < std::min(copies.size(), rig().bindings.size()); ++part) {
    const Binding& binding = rig().bindings[part];
    // A skinned part's pose is all in its joints.
    const glm::mat4& placement = copies[part].placement;
    copies[part].transform =
        binding.joints.empty() ? placement * matrices[binding.node] : placement;
    copies[part].joints.resize(binding.joints.size());
    for (std::size_t i = 0; i < binding.joints.size(); ++i)
      copies[part].joints[i] = matrices[binding.joints[i].node] * binding.joints[i].node_from_mesh;
  }
}

void Animator::play(std::string_view clip_name, float fade_seconds, Playback playback) {
  const std::string& name = model_.clip(clip_name).name;
  if (playing_.empty() || playing_.back().clip != name)
    playing_.push_back({name, playback, playing_.empty() ? 0 : fade_seconds, 0});
}

void Animator::advance(float seconds) {
  for (Playing& playing : playing_) playing.seconds += seconds;
  const auto last_whole =
      std::find_if(playing_.rbegin(), playing_.rend(),
                   [](const Playing& playing) { return playing.seconds >= playing.fade_seconds; });
  if (last_whole != playing_.rend()) playing_.erase(playing_.begin(), last_whole.base() - 1);
}

Pose Animator::pose() const {
  Pose pose = model_.rest_pose();
  for (const Playing& playing : playing_) {
    const auto seconds = static_cast<float>(playing.seconds);
    Pose next = model_.pose(playing.clip, seconds, playing.playback);
    pose = seconds >= playing.fade_seconds
               ? std::move(next)
               : blend(std::move(pose), next, seconds / playing.fade_seconds);
  }
  return pose;
}

bool Animator::finished() const {
  return !playing_.empty() && playing_.back().playback == Playback::once &&
         playing_.back().seconds >= model_.clip(playing_.back().clip).seconds;
}

}  // namespace scanlight
