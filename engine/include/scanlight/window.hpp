#pragma once

// A window and its input: scanlight::window.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <scanlight/frame.hpp>
#include <scanlight/glm_layout.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

union SDL_Event;

namespace scanlight {

/// For the few things that a web page does otherwise, such as not quitting on Escape.
#ifdef __EMSCRIPTEN__
inline constexpr bool in_browser = true;
#else
inline constexpr bool in_browser = false;
#endif

/// Where a file from the program's asset folder is, wherever the program was started from. CMake's
/// `scanlight_package` names that folder: see docs/platforms.md. The name is UTF-8.
[[nodiscard]] std::filesystem::path asset_path(std::string_view name);

/// A place on the keyboard, named for what a US keyboard has there. `w`, `a`, `s` and `d` form the
/// same cluster and `digit_1` is the same key on every layout. For letters by their label, see
/// Window::typed and Shortcuts. The values are USB usage numbers.
enum class Key {
  a = 4,
  b,
  c,
  d,
  e,
  f,
  g,
  h,
  i,
  j,
  k,
  l,
  m,
  n,
  o,
  p,
  q,
  r,
  s,
  t,
  u,
  v,
  w,
  x,
  y,
  z,
  digit_1,
  digit_2,
  digit_3,
  digit_4,
  digit_5,
  digit_6,
  digit_7,
  digit_8,
  digit_9,
  digit_0,
  enter,
  escape,
  backspace,
  tab,
  space,
  minus,
  equals,
  left_bracket,
  right_bracket,
  backslash,
  semicolon = 51,
  apostrophe,
  grave,
  comma,
  period,
  slash,
  f1 = 58,
  f2,
  f3,
  f4,
  f5,
  f6,
  f7,
  f8,
  f9,
  f10,
  f11,
  f12,
  home = 74,
  page_up,
  delete_forward,
  end,
  page_down,
  right,
  left,
  down,
  up,
  control = 224,
  shift,
  alt,  ///< Either the left one or the right.
};

enum class MouseButton { left, middle, right };

/// A finger on a touch screen, in the frame's pixels.
struct Touch {
  std::int64_t id = 0;  ///< The same for as long as the finger stays down.
  glm::vec2 position{0};
  glm::vec2 motion{0};  ///< Since the last poll.
};

struct WindowOptions {
  std::string title = "Scanlight";
  int width = 1280;  ///< In the desktop's units. A HiDPI display gives the frame more pixels.
  int height = 720;
  bool resizable = true;
  /// `present` waits so as not to pass this rate. 0 means the display's; infinity means no waiting.
  float frames_per_second = 0;
  /// Gives `frame` fewer pixels, and stretches it, for as long as drawing can't keep up with that
  /// rate or with 60 frames a second, whichever is less. `pixel_density` falls with it.
  bool adapt_resolution = false;
};

/// Use it from the main thread. Input is as of the last `poll` or `wait`. Each window has input
/// of its own, which is kept for it while another is polled.
class Window {
 public:
  /// Throws Error if there is no display.
  explicit Window(const WindowOptions& options = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Polls and calls the function, once a frame, until the window is closed. A frame that the
  /// function takes and doesn't present is presented for it.
  ///
  /// This is the only loop that works in a browser. There it never returns: the caller's variables
  /// live on for the function to use, and the page reports an exception that leaves it.
  void run(const std::function<void()>& each_frame);

  /// Inside `run`: puts off the next call until something happens or, if it is not negative, the
  /// time is up. For a program that has nothing to draw until the user acts.
  void rest(double timeout_seconds = -1);

  /// Takes in what has happened since the last call. False once the window has been closed. Inside
  /// `run`, which has polled already, it only tells that. A loop around it throws Error there, and
  /// so does any call outside `run` in a browser.
  bool poll();

  /// Like `poll`, but sleeps until something happens or, if it is not negative, the time is up.
  /// What happens to another window wakes it too, so wait on one window and poll the rest.
  bool wait(double timeout_seconds = -1);

  /// Ends `run`, and makes `poll` return false.
  void close();

  /// The pixels to draw into; the window's own, where that is quickest. Good until `present`,
  /// `poll` or `wait`. What they hold beforehand is undefined.
  [[nodiscard]] FrameView frame();

  /// That of `frame`, in pixels.
  [[nodiscard]] glm::ivec2 size() const;

  /// Shows the frame, and waits until the next one is due.
  void present();

  /// The window was resized or uncovered, so it has to be drawn even if nothing else has changed.
  [[nodiscard]] bool needs_redraw() const;

  /// Seconds between the last two polls, at most 0.25 so that a pause doesn't make a game leap.
  [[nodiscard]] float frame_seconds() const;

  /// Is down. A tap that began and ended between two polls counts as held until the next one.
  [[nodiscard]] bool held(Key key) const;
  [[nodiscard]] bool held(MouseButton button) const;

  /// -1, 0 or 1, by which of two keys is held.
  [[nodiscard]] float axis(Key negative, Key positive) const;

  /// Went down since the last poll. Auto-repeat doesn't count.
  [[nodiscard]] bool pressed(Key key) const;
  [[nodiscard]] bool pressed(MouseButton button) const;
  [[nodiscard]] bool released(MouseButton button) const;

  /// The key with this label (in lower case) went down, wherever the layout has it. Some layout
  /// has it on a key that you also read by its place: to mix the two, use Shortcuts.
  [[nodiscard]] bool typed(char label) const;

  /// What to call a key in a list of controls: `Key::w` is "W" in the US and "Z" in France. It is
  /// ASCII, so a key with any other label is named by its place, as in "US-W".
  [[nodiscard]] std::string name_of(Key key) const;

  /// In the frame's pixels.
  [[nodiscard]] glm::vec2 mouse_position() const;
  [[nodiscard]] glm::vec2 mouse_motion() const;

  /// The part of the motion that was made with a button down.
  [[nodiscard]] glm::vec2 mouse_drag(MouseButton button) const;

  /// Notches, positive away from the user.
  [[nodiscard]] float wheel() const;

  /// The fingers that are down, oldest first. The first also acts as the left mouse button.
  [[nodiscard]] std::span<const Touch> touches() const;

  [[nodiscard]] std::span<const std::filesystem::path> dropped_files() const;

  /// SDL's own events from the last poll, for whatever this class leaves out: this window's, and
  /// those that belong to no Window. Opening a window turns SDL's text input off, because an input
  /// method would swallow keys; call SDL_StartTextInput for as long as you want text.
  [[nodiscard]] std::span<const SDL_Event* const> sdl_events() const;

  /// Frame pixels for each of the desktop's units: 2 on a typical HiDPI display.
  [[nodiscard]] float pixel_density() const;

  void set_title(const std::string& title);
  void set_full_screen(bool full_screen);
  [[nodiscard]] bool full_screen() const;

  /// Hides the pointer and keeps it in the window, so `mouse_motion` has no end: for mouse look.
  void set_relative_mouse(bool relative);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Keys that go by their label, such as R for restart, in a program that reads others by their
/// place. No key gets two jobs, and no job is left without a key, on any layout.
///
///     const Shortcuts shortcuts{window, "r", {Key::w, Key::a, Key::s, Key::d}};
///     if (shortcuts.pressed('r')) restart();
///
/// Colemak has its R at `Key::s`, so there the shortcut moves to `Key::r`. Show the user
/// `shortcuts.name_of('r')`.
class Shortcuts {
 public:
  /// `labels` are lower-case letters and any of -=[]\;'`,./ . Throws Error for another label, or if
  /// there are too few keys. The window must outlive this.
  Shortcuts(const Window& window, std::string labels, std::vector<Key> reserved);

  /// The key with this label. If that is reserved or the layout has none, the key where a US
  /// keyboard has the label; and if that is taken too, a spare one.
  [[nodiscard]] Key key_for(char label) const;

  [[nodiscard]] bool pressed(char label) const { return window_->pressed(key_for(label)); }
  [[nodiscard]] std::string name_of(char label) const { return window_->name_of(key_for(label)); }

 private:
  const Window* window_;
  std::string labels_;
  std::vector<Key> reserved_;
};

}  // namespace scanlight
