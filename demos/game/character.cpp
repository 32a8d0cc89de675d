#include "character.hpp"

#include <cmath>
#include <functional>
#include <scanlight/scanlight.hpp>

namespace game {
namespace {

namespace sl = scanlight;

enum Bone : unsigned { hips, head, left_arm, right_arm, hand, left_leg, right_leg, bone_count };

/// Where each bone turns, in the model's space.
const std::array<glm::vec3, bone_count> pivots{{{0, 0.55f, 0},
                                                {0, 1.0f, 0},
                                                {0.24f, 0.92f, 0},
                                                {-0.24f, 0.92f, 0},
                                                {-0.33f, 0.52f, 0},
                                                {0.12f, 0.5f, 0},
                                                {-0.12f, 0.5f, 0}}};
constexpr std::array<int, bone_count> parents{-1, hips, hips, hips, right_arm, hips, hips};

/// Adds a stretched shape. Close to its bone's pivot it follows the hips as well, so the joint
/// bends.
void add_part(sl::MeshData& body, const sl::Mesh& shape, glm::vec3 center, glm::vec3 size,
              sl::Color color, Bone bone) {
  const sl::MeshData data = shape.data();
  for (const std::uint32_t index : data.indices)
    body.indices.push_back(index + static_cast<std::uint32_t>(body.positions.size()));
  for (std::size_t i = 0; i < data.positions.size(); ++i) {
    const glm::vec3 position = center + data.positions[i] * size;
    const float weight = glm::smoothstep(0.0f, 0.16f, glm::distance(position, pivots[bone]));
    body.positions.push_back(position);
    body.normals.push_back(data.normals[i] / size);
    body.colors.emplace_back(color, 1);
    body.joints.emplace_back(bone, hips, 0, 0);
    body.weights.emplace_back(weight, 1 - weight, 0, 0);
  }
}

sl::Mesh make_body() {
  const sl::Mesh ball = sl::make_sphere(16, 10), cone = sl::make_cone(16);
  const sl::Color coat{0.85f, 0.22f, 0.18f}, skin{1, 0.82f, 0.65f}, dark{0.2f, 0.16f, 0.2f};
  sl::MeshData body{.name = "runner"};
  add_part(body, ball, {0, 0.72f, 0}, {0.26f, 0.33f, 0.22f}, coat, hips);
  add_part(body, ball, {0, 0.98f, 0}, {0.2f, 0.06f, 0.19f}, {1, 0.8f, 0.25f}, hips);
  add_part(body, ball, {0, 1.17f, 0.03f}, glm::vec3{0.2f}, skin, head);
  add_part(body, cone, {0, 1.47f, -0.02f}, {0.27f, 0.22f, 0.27f}, coat, head);
  for (const float side : {-1.0f, 1.0f}) {
    const Bone arm = side > 0 ? left_arm : right_arm, leg = side > 0 ? left_leg : right_leg;
    add_part(body, ball, {side * 0.075f, 1.18f, 0.21f}, glm::vec3{0.028f}, dark, head);
    add_part(body, ball, {side * 0.3f, 0.75f, 0}, {0.075f, 0.22f, 0.075f}, coat, arm);
    add_part(body, ball, {side * 0.33f, 0.54f, 0}, glm::vec3{0.065f}, skin, arm);
    add_part(body, ball, {side * 0.12f, 0.3f, 0}, {0.085f, 0.26f, 0.085f}, dark, leg);
    add_part(body, ball, {side * 0.12f, 0.06f, 0.06f}, {0.095f, 0.065f, 0.16f},
             {0.45f, 0.28f, 0.15f}, leg);
  }
  return sl::Mesh{body};
}

/// Keyframes from a formula: a bone's angles about X, Y and Z, and the hips' rise, for a wave that
/// goes from -1 to 1 and back once.
sl::Clip make_clip(const char* name, float seconds,
                   const std::function<glm::vec3(Bone, float)>& angles, float bounce) {
  constexpr int keys = 16;
  sl::Clip clip{name, seconds};
  for (unsigned bone = 0; bone < bone_count; ++bone) {
    sl::Track& track = clip.tracks.emplace_back(sl::Track{static_cast<int>(bone)});
    for (int key = 0; key <= keys; ++key) {
      const float share = static_cast<float>(key) / keys;
      const float wave = std::sin(share * glm::two_pi<float>());
      track.rotation.push_back({share * seconds, glm::quat{angles(static_cast<Bone>(bone), wave)}});
      if (bone == hips)
        track.translation.push_back(
            {share * seconds, pivots[hips] + glm::vec3{0, bounce * wave * wave, 0}});
    }
  }
  return clip;
}

/// 1 for the left arm, -1 for the right, and otherwise 0; and the same for legs.
float arm_side(Bone bone) {
  return static_cast<float>(bone == left_arm) - static_cast<float>(bone == right_arm);
}
float leg_side(Bone bone) {
  return static_cast<float>(bone == left_leg) - static_cast<float>(bone == right_leg);
}

}  // namespace

sl::Model make_character() {
  constexpr std::array names{"hips", "head",     "left arm", "right arm",
                             "hand", "left leg", "right leg"};
  sl::Rig rig{.bindings = {{}}};
  for (int bone = 0; bone < static_cast<int>(bone_count); ++bone) {
    rig.nodes.push_back(
        {names[bone],
         parents[bone],
         {pivots[bone] - (parents[bone] < 0 ? glm::vec3{0} : pivots[parents[bone]])}});
    rig.bindings[0].joints.push_back({bone, glm::translate(glm::mat4{1}, -pivots[bone])});
  }
  rig.clips = {
      make_clip(
          "idle", 3,
          [](Bone bone, float wave) {
            return glm::vec3{0, bone == head ? 0.4f * wave : 0, 0.12f * arm_side(bone)};
          },
          0.015f),
      make_clip(
          "run", 0.55f,
          [](Bone bone, float wave) {
            return glm::vec3{
                (leg_side(bone) - arm_side(bone)) * 0.9f * wave + (bone == hips ? 0.2f : 0), 0,
                0.2f * arm_side(bone)};
          },
          0.08f),
      make_clip(
          "cheer", 1,
          [](Bone bone, float wave) {
            return glm::vec3{
                0, 0, arm_side(bone) * (2.4f + 0.3f * wave) + leg_side(bone) * 0.3f * wave * wave};
          },
          0.45f),
  };
  return sl::Model{
      {{make_body(), {.diffuse = sl::Color{1}, .specular = sl::Color{0.15f}}}}, {}, std::move(rig)};
}

}  // namespace game
