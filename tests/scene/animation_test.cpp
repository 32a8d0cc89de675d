#include "support/files.hpp"
#include "support/pictures.hpp"

using namespace test;

namespace {

/// A strip from x = 0 to 8, whose right end follows a second bone at x = 4.
sl::Model make_arm() {
  sl::MeshData strip = rectangle({0, -2}, {8, 0});
  strip.joints = {{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}};
  strip.weights = {{1, 0, 0, 0}, {3, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}};
  const glm::quat quarter = glm::angleAxis(glm::half_pi<float>(), glm::vec3{0, 0, 1});
  return sl::Model{
      {{sl::Mesh{strip}, unlit({1, 1, 1})}},
      {},
      {.nodes = {{"shoulder"}, {"elbow", 0, {{4, 0, 0}}}, {"hand", 1, {{4, 0, 0}}}},
       .clips = {{"Armature|reach",
                  2,
                  {{.node = 1, .translation = {{0, {4, 0, 0}}, {2, {12, 0, 0}}}}}},
                 {"bend", 1, {{.node = 1, .rotation = {{0, {1, 0, 0, 0}}, {1, quarter}}}}}},
       .bindings = {{.joints = {{0}, {1, sl::placed({-4, 0, 0})}}}}}};
}

glm::vec3 hand_in(const sl::Model& arm, const sl::Pose& pose) {
  return arm.node_transform(pose, "hand")[3];
}

}  // namespace

TEST_CASE("clips are sampled between their keyframes, and loop or hold") {
  const sl::Model arm = make_arm();
  CHECK(hand_in(arm, arm.rest_pose()).x == 8);
  CHECK(hand_in(arm, arm.pose("reach", 0.5f)).x == 10);
  CHECK(hand_in(arm, arm.pose("reach", 4.5f)).x == 10);
  CHECK(hand_in(arm, arm.pose("reach", 4.5f, sl::Playback::once)).x == 16);
  CHECK(hand_in(arm, arm.pose("bend", 1.0f / 3)).y == doctest::Approx(2));  // 4 sin 30
  CHECK(contains(error_from([&] { return arm.pose("wave", 0); }), "'bend'"));
  CHECK_THROWS_AS(sl::Scene{}.add(arm, sl::Pose(1)), sl::Error);
}

TEST_CASE("an animator fades from one clip to the next") {
  const sl::Model arm = make_arm();
  sl::Animator animator{arm};
  animator.play("reach");
  animator.advance(0.5f);
  animator.play("bend", 1, sl::Playback::once);
  animator.advance(0.5f);
  animator.play("bend");
  CHECK(animator.pose()[1].translation.x == doctest::Approx((8 + 4) / 2.0));
  CHECK_FALSE(animator.finished());
  animator.advance(0.6f);
  CHECK(animator.pose()[1].translation.x == 4);
  CHECK(animator.finished());
}

TEST_CASE("a skinned mesh follows its joints, and so do its bounds") {
  const sl::Model arm = make_arm();
  sl::Scene scene = screen_scene(20, 4);
  scene.add(arm, arm.pose("reach", 1), sl::placed({1, 0, 0}));
  CHECK(count(render(scene, 20, 4), white) == 2 * 12);
  CHECK(scene.bounds().upper.x == 13);
}

TEST_CASE("skinning with one joint is the same as a transform, in every mode") {
  sl::MeshData data = sl::make_torus(0.4f, 12, 8).data();
  data.joints.assign(data.positions.size(), glm::uvec4{0});
  data.weights.assign(data.positions.size(), {1, 0, 0, 0});
  const glm::mat4 matrix = turned(50, {1, 0, 1}) * scaled({1, 2, 0.5f});
  for (const sl::Shading shading : {sl::Shading::flat, sl::Shading::gouraud, sl::Shading::phong}) {
    sl::Scene rigid{.shading = shading, .objects = {{sl::Mesh{data}, {}, matrix}}};
    const sl::Framebuffer expected = render(rigid, 48, 48);
    rigid.objects[0].transform = glm::mat4{1};
    rigid.objects[0].joints = {matrix};
    CHECK(difference(render(rigid, 48, 48), expected) <= 1);
  }
}

TEST_CASE("a model stays where the scene put it when it is posed again") {
  // The arm, and a square from -1 to 1 held rigidly in its hand.
  const sl::Model arm = make_arm();
  sl::Rig rig = arm.rig();
  rig.bindings.push_back({.node = 2});
  const sl::Model model{{arm.parts()[0], {sl::Mesh{rectangle({-1, -1}, {1, 1})}}}, {}, rig};
  const auto right_ends = [](std::span<const sl::Object> parts) {
    return std::pair{sl::bounds_of(parts.first(1)).upper.x, sl::bounds_of(parts.last(1)).upper.x};
  };
  const glm::mat4 placement = sl::placed({100, 0, 0}, {2, 2, 2});
  const sl::Pose reaching = model.pose("reach", 1);  // the hand is at x = 12
  const std::pair placed_ends{100 + 2 * 12.0f, 100 + 2 * 13.0f};

  sl::Scene at_rest, posed;
  at_rest.add(model, placement);
  posed.add(model, model.pose("bend", 0.5f), placement);
  for (sl::Scene* scene : {&at_rest, &posed, &posed}) {
    model.apply(reaching, scene->objects);
    CHECK(right_ends(scene->objects) == placed_ends);
  }

  // Copies of the parts have no placement, even if the model was made of a scene's objects.
  for (const sl::Model& source : {model, sl::Model{posed.objects, {}, rig}}) {
    std::vector<sl::Object> copies{source.parts().begin(), source.parts().end()};
    for (int frame = 0; frame < 2; ++frame) {
      source.apply(reaching, copies);
      for (sl::Object& copy : copies) copy.transform = placement * copy.transform;
      CHECK(right_ends(copies) == placed_ends);
    }
  }
}
