#include "viewer.hpp"

#include <chrono>
#include <iostream>
#include <scanlight/window.hpp>

#include "hud.hpp"
#include "keys.hpp"
#include "model_source.hpp"
#include "navigation.hpp"
#include "panel.hpp"
#include "screenshot.hpp"
#include "settings/command_line.hpp"
#include "settings/names.hpp"
#include "slow_motion.hpp"

namespace viewer {
namespace {

using sl::Key, sl::MouseButton;

/// The keys and the panel edit `settings_`, and the scene is made again from them. Only the camera
/// lives in the scene itself.
class Viewer {
 public:
  explicit Viewer(const Settings& settings)
      : settings_{settings},
        window_{{.width = settings.size.x, .height = settings.size.y}},
        renderer_{settings.renderer},
        scene_{settings.scene} {
    source_.start(settings);
  }

  void run() {
    // Asleep, it wakes only to see whether the model's file has been saved.
    while (busy() ? window_.poll() : window_.wait(settings_.model.empty() ? -1 : 0.3)) {
      settings_.size = {window_.frame().width, window_.frame().height};
      if (window_.needs_redraw()) redraw();
      handle_window_keys();
      handle_files();
      if (slow_motion_) {
        slow_motion_->update(window_);
        if (slow_motion_->playing() || !window_.sdl_events().empty()) redraw(2);
      } else {
        handle_panel();
        handle_scene_keys();
        handle_mouse();
      }
      if (frames_to_draw_ > 0) draw();
    }
  }

 private:
  [[nodiscard]] bool busy() const { return frames_to_draw_ > 0 || source_.loading(); }
  void redraw(int frames = 1) { frames_to_draw_ = std::max(frames_to_draw_, frames); }

  void toggle(bool asked, bool& flag) {
    flag = flag != asked;
    if (asked) redraw();
  }

  void rebuild_scene(bool keep_camera = true) {
    const sl::Camera camera = scene_.camera;
    Settings settings = settings_;
    if (model_.parts().empty()) settings.clip.reset();  // it is still loading
    scene_ = make_scene(settings, model_);
    if (keep_camera) scene_.camera = camera;
    slow_motion_.reset();
    status_flags_ = status_line_flags(settings_);
    const std::string name =
        settings_.model.empty() ? "" : sl::printable(to_utf8(settings_.model.filename())) + " - ";
    window_.set_title(name + "Scanlight - " + name_in(shading_names, scene_.shading));
    redraw();
  }

  void handle_window_keys() {
    toggle(shortcuts_.pressed('h'), help_);
    if (apply_setting_keys(window_, shortcuts_, model_, settings_)) {
      for (const Key key : {Key::digit_1, Key::digit_2, Key::digit_3, Key::digit_4})
        side_by_side_ = side_by_side_ && !window_.pressed(key);
      rebuild_scene();
    }
    if (shortcuts_.pressed('m') || (slow_motion_ && window_.needs_redraw())) {
      const bool leave = slow_motion_ && shortcuts_.pressed('m');
      slow_motion_ = leave ? nullptr : std::make_unique<SlowMotion>(scene_, settings_.size);
      redraw();
    }
    if (shortcuts_.pressed('c')) {
      std::cout << "scanlight " << arguments_for(settings_, scene_.camera) << '\n' << std::flush;
      show({"The command line for this view is on standard output."});
    }
    if (window_.pressed(Key::f11)) window_.set_full_screen(!window_.full_screen());
    if (window_.pressed(Key::f12)) take_screenshot();
    if (window_.pressed(Key::escape)) window_.close();
  }

  void handle_scene_keys() {
    toggle(window_.pressed(Key::digit_5), side_by_side_);
    toggle(window_.pressed(Key::space), navigation_.turning);
    toggle(shortcuts_.pressed('f'), navigation_.flying);
    if (apply_crease_keys(shortcuts_, settings_.load.mesh)) source_.start(settings_);
    if (window_.pressed(Key::enter)) {
      rebuild_scene(false);
      navigation_ = {};
      show({});
    }
    animate();
    if (navigation_.update(window_, settings_.size.y, scene_.camera)) redraw();
    if (navigation_.in_motion()) redraw(2);
  }

  void animate() {
    if (!settings_.clip || model_.parts().empty()) return;
    const float step =
        (shortcuts_.pressed('.') ? 1.0f : 0.0f) - (shortcuts_.pressed(',') ? 1.0f : 0.0f);
    playing_ = playing_ != window_.pressed(Key::tab) && step == 0;
    if (!playing_ && step == 0) return;
    settings_.seconds += playing_ ? window_.frame_seconds() : step / 30;
    if (settings_.seconds < 0) {  // stepping back from the start goes round to the end
      const float length = model_.clip(clip_named(model_, *settings_.clip)).seconds;
      settings_.seconds = std::max(settings_.seconds + length, 0.0f);
    }
    rebuild_scene();
    if (playing_) redraw(2);
  }

  void handle_panel() {
    if (shortcuts_.pressed('p') && !has_panel)
      show({"This build has no panel, as Dear ImGui was not found."});
    if constexpr (has_panel) {
      if (shortcuts_.pressed('p')) panel_ = panel_ ? nullptr : std::make_shared<Panel>();
      // Dear ImGui takes a few frames to settle after any input.
      if (shortcuts_.pressed('p') || (panel_ && !window_.sdl_events().empty())) redraw(3);
      if (panel_ && frames_to_draw_ > 0 &&
          panel_->update(window_, settings_, scene_.camera, selected_light_))
        rebuild_scene();
      navigation_.has_mouse = !panel_ || !panel_->wants_mouse();
    }
  }

  void handle_mouse() {
    const glm::vec2 drag = window_.mouse_drag(MouseButton::left);
    dragged_ = (window_.pressed(MouseButton::left) ? 0 : dragged_) + glm::length(drag);
    if (!navigation_.has_mouse) return;
    if (window_.held(Key::shift) && drag != glm::vec2{0} &&
        selected_light_ < std::ssize(lights_of(settings_))) {
      settings_.scene.lights = lights_of(settings_);
      settings_.own_lights = true;
      drag_light(settings_.scene.lights[selected_light_], scene_.camera,
                 drag / static_cast<float>(settings_.size.y));
      rebuild_scene();
    }
    const bool clicked = window_.released(MouseButton::left) && dragged_ < 3;
    if (clicked || shortcuts_.pressed('b')) study_pixel(clicked);
  }

  /// Explains the pixel under the pointer, or stops the debugger at it.
  void study_pixel(bool explain) {
    Settings settings = settings_;
    sl::Scene scene = scene_;
    glm::ivec2 pixel =
        glm::clamp(glm::ivec2{window_.mouse_position()}, glm::ivec2{0}, settings.size - 1);
    if (side_by_side_) {
      settings.size = glm::max(settings.size / 2, 1);
      const glm::ivec2 quarter = glm::min(pixel / settings.size, 1);
      scene.shading = settings.scene.shading = shading_names[quarter.y * 2 + quarter.x].second;
      pixel %= settings.size;
    }
    if (!explain) {
      tell({break_at(scene, settings, pixel)});
      return;
    }
    const sl::PixelStory story =
        sl::explain_pixel(scene, settings.size, pixel, settings.renderer.target);
    std::cout << sl::to_text(story) << '\n' << std::flush;
    show({sl::summary_of(story) + "The whole story is on standard output."});
  }

  void handle_files() {
    for (const std::filesystem::path& path : window_.dropped_files()) {
      Settings dropped = settings_;
      dropped.model = path;
      source_.start(dropped);
    }
    if (source_.was_saved()) source_.start(settings_);
    if (!source_.loading()) return;
    redraw();

    const bool first = model_.parts().empty();
    try {
      const std::optional<sl::Model> model = source_.take();
      if (!model) return;
      const bool same_file = !first && source_.path() == settings_.model;
      if (!first && !same_file) settings_.camera = {};  // it was in the other model's units
      const auto has_clip = [&](const sl::Clip& clip) { return clip.name == settings_.clip; };
      if (!first && std::none_of(model->rig().clips.begin(), model->rig().clips.end(), has_clip))
        settings_.clip.reset();
      model_ = *model;
      settings_.model = source_.path();
      source_.watch();
      rebuild_scene(same_file);
      tell(model_.warnings(), "warning: ");
    } catch (const std::exception& error) {
      if (first) throw;
      tell({error.what()});
    }
  }

  /// The scene alone, without the overlay.
  void take_screenshot() {
    sl::Framebuffer image{settings_.size.x, settings_.size.y};
    render(image, false);
    try {
      tell({"saved " + to_utf8(save_screenshot(image))});
    } catch (const sl::Error& error) {
      tell({error.what()});
    }
  }

  /// On the screen, until the next message.
  void show(std::vector<std::string> messages) {
    constexpr std::size_t most_shown = 6;
    if (messages.size() > most_shown) {
      messages[most_shown - 1] =
          "and " + std::to_string(messages.size() - most_shown + 1) + " more on standard error";
      messages.resize(most_shown);
    }
    messages_ = std::move(messages);
    redraw();
  }

  /// On standard error too.
  void tell(const std::vector<std::string>& messages, const char* prefix = "") {
    for (const std::string& message : messages)
      std::cerr << "scanlight: " << prefix << sl::printable(message) << '\n';
    show(messages);
  }

  /// Returns its mode, time and counts.
  std::string render_one(sl::FrameView frame) {
    const auto start = std::chrono::steady_clock::now();
    const sl::FrameStats stats = renderer_.render(scene_, frame);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    return describe_frame(scene_.shading, time.count(), stats);
  }

  void render(sl::FrameView frame, bool with_status) {
    scene_.supersampling =
        std::min(scene_.supersampling, sl::max_image_size / std::max(frame.width, frame.height));
    if (!side_by_side_) {
      const std::string status = render_one(frame) + status_flags_ +
                                 (navigation_.flying ? "   flying" : "") + "   " +
                                 shortcuts_.name_of('h') + ": keys";
      if (with_status) Hud{frame, window_.pixel_density()}.status(status);
      return;
    }
    const glm::ivec2 half{frame.width / 2, frame.height / 2};
    sl::fill_rectangle(frame, {frame.width - 1, 0, 1, frame.height},
                       scene_.background);  // left over if the size is odd
    sl::fill_rectangle(frame, {0, frame.height - 1, frame.width, 1}, scene_.background);
    for (int i = 0; i < 4; ++i) {
      const sl::FrameView quarter =
          sl::subframe(frame, {i % 2 * half.x, i / 2 * half.y, half.x, half.y});
      scene_.shading = shading_names[i].second;
      const std::string status = render_one(quarter);
      if (with_status) Hud{quarter, window_.pixel_density()}.status(status);
    }
    scene_.shading = settings_.scene.shading;
  }

  void draw() {
    const sl::FrameView frame = window_.frame();
    Hud hud{frame, window_.pixel_density()};
    if (slow_motion_) {
      slow_motion_->draw(frame, hud, shortcuts_.name_of('m'));
    } else {
      render(frame, true);
      if constexpr (has_panel) {
        if (panel_) panel_->draw(renderer_, frame);
      }
    }
    for (const std::string& message : messages_) hud.note(message, {1, 0.8f, 0.5f});
    if (help_) hud.table(key_list(window_, shortcuts_));
    if (source_.loading())
      hud.progress("Loading " + to_utf8(source_.path().filename()), source_.progress());
    window_.present();
    --frames_to_draw_;
  }

  Settings settings_;
  sl::Window window_;
  sl::Shortcuts shortcuts_ = make_shortcuts(window_);
  sl::Renderer renderer_;
  ModelSource source_;
  sl::Model model_;
  sl::Scene scene_;
  Navigation navigation_;
  std::unique_ptr<SlowMotion> slow_motion_;
  std::shared_ptr<Panel> panel_;  // shared, so that a build without it needs no destructor
  std::vector<std::string> messages_;
  std::string status_flags_;
  int selected_light_ = 0;
  int frames_to_draw_ = 1;
  float dragged_ = 0;                      // pixels, since the button went down
  bool playing_ = settings_.seconds == 0;  // a time on the command line holds the clip there
  bool help_ = false;
  bool side_by_side_ = false;
};

}  // namespace

void run_viewer(const Settings& settings) { Viewer{settings}.run(); }

}  // namespace viewer
