#include "picture.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace game {
namespace {

namespace sl = scanlight;

constexpr sl::Color ember_color{1, 0.62f, 0.2f};
constexpr sl::Color warden_color{0.35f, 0.75f, 1};

glm::vec3 above(glm::vec2 place, float height) { return {place.x, height, place.y}; }

void centered(sl::FrameView frame, int y, const std::string& text, int height,
              sl::Color color = {1, 1, 1}) {
  sl::draw_text(frame, {(frame.width - sl::text_size(text, {.height = height}).x) / 2, y}, text,
                {.color = color, .height = height});
}

void draw_hud(const State& state, const KeyNames& keys, const sl::Texture& dot,
              sl::Renderer& renderer, sl::FrameView frame) {
  // It is laid out for a frame of at least 330 by 280, and grows in whole steps, as the font does.
  const int unit = std::max(std::min(frame.width / 330, frame.height / 280), 1);
  const int line = 12 * unit;
  sl::fill_rectangle(frame, {0, 0, frame.width, 22 * unit}, sl::Color{0}, 0.45f);
  const int gathered = ember_count - static_cast<int>(state.embers.size());
  const int spacing = std::min(12 * unit, (frame.width / 2 - 30 * unit) / ember_count);
  for (int i = 0; i < ember_count; ++i) {
    sl::draw_sprite(renderer, frame, dot, {4 * unit + i * spacing, unit, 20 * unit, 20 * unit},
                    {.tint = i < gathered ? ember_color : sl::Color{0.35f}});
  }
  centered(frame, 5 * unit, std::to_string(static_cast<int>(std::ceil(state.seconds_left))), line,
           state.seconds_left < 10 ? sl::Color{1, 0.4f, 0.3f} : sl::Color{1});
  std::string score = "Score " + std::to_string(state.score);
  if (frame.width >= 330 * unit) score += "   Best " + std::to_string(state.best_score);
  sl::draw_text(frame,
                {frame.width - sl::text_size(score, {.height = line}).x - 8 * unit, 5 * unit},
                score, {.height = line});
  if (state.phase == Phase::playing) return;

  const bool ready = state.phase == Phase::ready;
  const char* ending = state.phase == Phase::won ? "The fire is saved!" : "Night has fallen";
  const int top = frame.height - 84 * unit;
  sl::fill_rectangle(frame, {0, top, frame.width, 84 * unit}, sl::Color{0}, 0.55f);
  centered(frame, top + 6 * unit, ready ? "Ember Run" : ending, 2 * line, ember_color);
  centered(frame, top + 34 * unit,
           ready ? "Gather every ember before nightfall."
                 : "Tap or press " + keys.restart + " to play again",
           line);
  if (ready) centered(frame, top + 47 * unit, "The blue light steals time.", line);
  const std::string moves = keys.run + ", arrows or drag: run";
  const std::string all = moves + "   1 to 4: shading   " + keys.restart + ": restart";
  const bool all_fits = sl::text_size(all, {.height = line}).x < frame.width;
  centered(frame, top + 65 * unit, all_fits ? all : moves, line, sl::Color{0.7f});
}

/// An upright phone would show only a slit, so there the angle is the one across the frame.
float field_of_view(sl::FrameView frame) {
  const float tallness =
      std::max(static_cast<float>(frame.height) / static_cast<float>(frame.width), 1.0f);
  return 2 * glm::degrees(std::atan(std::tan(glm::radians(26.0f)) * std::min(tallness, 2.0f)));
}

}  // namespace

void Picture::burst(glm::vec2 place, sl::Color color, int count, float speed) {
  std::normal_distribution<float> spread{0, 0.5f};
  for (int i = 0; i < count; ++i) {
    const glm::vec3 velocity =
        glm::vec3{spread(random_), 1 + spread(random_), spread(random_)} * speed;
    sparks_.emit({.look = {.position = above(place, 0.8f), .size = {0.3f, 0.3f}, .color = color},
                  .velocity = velocity,
                  .acceleration = {0, -speed, 0}});
  }
}

void Picture::advance(const State& state, float seconds) {
  const char* moving = glm::length(state.velocity) > 1 ? "run" : "idle";
  animator_.play(state.phase == Phase::won ? "cheer" : moving);
  animator_.advance(seconds);
  focus_ = glm::mix(focus_, state.player, 1 - std::exp(-3 * seconds));

  for (const Event& event : state.events)
    burst(event.place, event.kind == Event::Kind::gathered ? ember_color : warden_color, 70, 3.5f);
  for (sparks_due_ += 9 * seconds; sparks_due_ >= 1; --sparks_due_) {
    for (const glm::vec2 ember : state.embers) burst(ember, ember_color, 1, 1);
    if (state.phase == Phase::won) burst(state.player, ember_color, 8, 4);
  }
  sparks_.advance(seconds);
}

void Picture::add_glowing(glm::vec3 position, float size, sl::Color color) {
  scene_.add(
      ball_,
      {.diffuse = glm::mix(color, sl::Color{1}, 0.5f), .unlit = true, .casts_shadows = false},
      sl::placed(position, glm::vec3{size}));
  halos_.push_back({.position = position, .size = glm::vec2{9 * size}, .color = color});
}

void Picture::draw(const State& state, sl::Renderer& renderer, sl::FrameView frame) {
  const float daylight = 0.35f + 0.65f * state.seconds_left / round_seconds;
  scene_.clear();
  halos_.clear();
  scene_.shading = shading;
  scene_.wireframe.hide_hidden_lines = true;
  scene_.camera = {.position = above(focus_, 6.2f) + glm::vec3{0, 0, 11},
                   .target = above(focus_, 1.6f),
                   .fov_degrees = field_of_view(frame)};
  scene_.sky = {sl::Color{0.16f, 0.15f, 0.38f} * daylight, sl::Color{0.85f, 0.5f, 0.42f} * daylight,
                sl::Color{0.85f, 0.5f, 0.42f} * daylight};
  scene_.fog = {.start = 18, .end = 75};
  scene_.ambient = sl::Color{0.3f, 0.3f, 0.45f} * daylight;
  scene_.lights = {{.direction = {0.8f, -0.55f, -0.25f},
                    .color = sl::Color{0.8f, 0.58f, 0.42f} * daylight,
                    .casts_shadows = true,
                    // A small frame can't show fine shadows, and is small to save time.
                    .shadow_map_size = std::clamp(
                        std::min(frame.width, frame.height) * 3 / 2 / 128 * 128, 256, 1024)}};
  scene_.add(arena_);

  const sl::Pose pose = animator_.pose();
  const glm::mat4 stance =
      sl::placed(above(state.player, 0), glm::vec3{1.15f}, glm::degrees(state.heading));
  const bool blinked_out = state.phase == Phase::playing && state.safe_seconds > 0 &&
                           std::fmod(state.safe_seconds, 0.2f) < 0.1f;
  if (!blinked_out) scene_.add(character_, pose, stance);
  const glm::vec3 lantern =
      stance * character_.node_transform(pose, "hand") * glm::vec4{0, -0.1f, 0.05f, 1};
  add_glowing(lantern, 0.07f, ember_color);
  scene_.lights.push_back({.type = sl::LightType::point,
                           .position = lantern + glm::vec3{0, 0.4f, 0.4f},
                           .color = ember_color * 0.7f,
                           .range = 4});

  for (const glm::vec2 ember : state.embers) {
    const glm::vec3 position = above(ember, 0.85f + 0.15f * std::sin(3 * state.clock + ember.x));
    add_glowing(position, 0.16f, ember_color);
    scene_.lights.push_back({.type = sl::LightType::point,
                             .position = position,
                             .color = ember_color * 1.2f,
                             .range = 3});
  }
  for (const glm::vec2 warden : wardens_at(state.clock)) {
    constexpr float height = 4;
    add_glowing(above(warden, height), 0.2f, warden_color);
    scene_.add(ring_, {.diffuse = {0.5f, 0.6f, 0.8f}},
               sl::placed(above(warden, height), glm::vec3{0.5f}, state.clock * 200, {1, 0.4f, 0}));
    scene_.lights.push_back({.type = sl::LightType::spot,
                             .position = above(warden, height),
                             .color = warden_color * 1.5f,
                             .angle_degrees = glm::degrees(std::atan(beam_radius / height)),
                             .soft_edge_degrees = 4,
                             .range = 7});
  }

  const sl::Material glow{.diffuse = sl::Color{1},
                          .unlit = true,
                          .alpha_mode = sl::AlphaMode::additive,
                          .diffuse_map = dot_};
  for (const sl::Mesh& lights : {sparks_.mesh(), sl::make_billboards(halos_)})
    scene_.objects.push_back({lights, glow, glm::mat4{1}, sl::Shading::flat});
  renderer.render(scene_, frame);
  draw_hud(state, keys, dot_, renderer, frame);
}

}  // namespace game
