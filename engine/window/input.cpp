#include "window/input.hpp"

#include <algorithm>
#include <string>

namespace scanlight {
namespace {

/// Keys that come in twos count as the one that Key names.
std::size_t key_index(SDL_Scancode code) {
  switch (code) {
    case SDL_SCANCODE_RCTRL: return SDL_SCANCODE_LCTRL;
    case SDL_SCANCODE_RSHIFT: return SDL_SCANCODE_LSHIFT;
    case SDL_SCANCODE_RALT: return SDL_SCANCODE_LALT;
    case SDL_SCANCODE_KP_ENTER: return SDL_SCANCODE_RETURN;
    default: break;
  }
  const bool keypad_digit = code >= SDL_SCANCODE_KP_1 && code <= SDL_SCANCODE_KP_0;
  return keypad_digit ? code - SDL_SCANCODE_KP_1 + SDL_SCANCODE_1 : code;
}

void take_key(Input& input, const SDL_KeyboardEvent& event) {
  const std::size_t key = key_index(event.keysym.scancode);
  if (key >= input.keys_held.size()) return;
  input.keys_held[key] = event.type == SDL_KEYDOWN;
  if (event.type != SDL_KEYDOWN || event.repeat != 0) return;
  input.recent.keys_pressed[key] = true;
  // A layout without Latin letters, such as Russian, goes by place instead.
  const SDL_Keycode label = event.keysym.sym;
  if (label > 0 && label < 128) {
    input.recent.labels_typed[label] = true;
  } else if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z) {
    input.recent.labels_typed['a' + key - SDL_SCANCODE_A] = true;
  }
}

void take_button(Input& input, const SDL_MouseButtonEvent& event) {
  const std::size_t button = event.button - SDL_BUTTON_LEFT;
  if (button >= input.buttons_held.size()) return;
  const bool down = event.type == SDL_MOUSEBUTTONDOWN;
  input.buttons_held[button] = down;
  (down ? input.recent.buttons_pressed : input.recent.buttons_released)[button] = true;
  input.mouse_position = glm::vec2{event.x, event.y} * input.density;
}

void take_motion(Input& input, const SDL_MouseMotionEvent& event) {
  const glm::vec2 motion = glm::vec2{event.xrel, event.yrel} * input.density;
  input.mouse_position = glm::vec2{event.x, event.y} * input.density;
  input.recent.mouse_motion += motion;
  for (std::size_t button = 0; button < input.buttons_held.size(); ++button) {
    if (input.buttons_held[button]) input.recent.mouse_drag[button] += motion;
  }
}

void take_finger(Input& input, const SDL_TouchFingerEvent& event) {
  // SDL reports the fingers on a laptop's touchpad too.
  const SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event.touchId);
  if (device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE)
    return;
  const glm::vec2 position = glm::vec2{event.x, event.y} * input.frame_size;
  const auto touch = std::ranges::find(input.touches, event.fingerId, &Touch::id);
  if (touch == input.touches.end()) {
    if (event.type == SDL_FINGERDOWN) input.touches.push_back({event.fingerId, position});
  } else if (event.type == SDL_FINGERUP) {
    input.touches.erase(touch);
  } else {
    touch->motion += position - touch->position;
    touch->position = position;
  }
}

/// With "natural" scrolling, the system reverses the numbers and says that it has.
float notches_away(const SDL_MouseWheelEvent& event) {
  return event.direction == SDL_MOUSEWHEEL_FLIPPED ? -event.preciseY : event.preciseY;
}

void take_window_change(Input& input, const SDL_WindowEvent& event) {
  switch (event.event) {
    case SDL_WINDOWEVENT_CLOSE: input.closed = true; break;
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_SIZE_CHANGED: input.recent.needs_redraw = true; break;
    case SDL_WINDOWEVENT_FOCUS_GAINED: input.recent.gained_focus = true; break;
    // The keys will come up in whichever window has the focus then.
    case SDL_WINDOWEVENT_FOCUS_LOST: input.keys_held.reset(); break;
    default: break;
  }
}

}  // namespace

void Input::start_poll(float new_density, glm::ivec2 new_frame_size) {
  recent = {};
  const float growth = new_density / density;
  mouse_position *= growth;
  for (Touch& touch : touches) touch = {touch.id, touch.position * growth};
  density = new_density;
  frame_size = new_frame_size;
}

void Input::take(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT: closed = true; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: take_key(*this, event.key); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: take_button(*this, event.button); break;
    case SDL_MOUSEMOTION: take_motion(*this, event.motion); break;
    case SDL_MOUSEWHEEL: recent.wheel += notches_away(event.wheel); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: take_finger(*this, event.tfinger); break;
    case SDL_DROPFILE:
      recent.dropped_files.emplace_back(
          std::u8string{reinterpret_cast<const char8_t*>(event.drop.file)});
      break;
    case SDL_WINDOWEVENT: take_window_change(*this, event.window); break;
    default: break;
  }
}

}  // namespace scanlight
