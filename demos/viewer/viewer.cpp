#include "viewer.hpp"

#include <chrono>
#include <iostream>
#include <scanlight/window.hpp>

#include "bar.hpp"
#include "gui.hpp"
#include "host.hpp"
#include "hud.hpp"
#include "keys.hpp"
#include "model_source.hpp"
#include "navigation.hpp"
#include "panel.hpp"
#include "settings/command_line.hpp"
#include "settings/model_choice.hpp"
#include "settings/names.hpp"
#include "settings/side_by_side.hpp"
#include "slow_motion.hpp"

namespace viewer {
namespace {

using sl::Key, sl::MouseButton;

/// The keys, the bar and the panel edit `settings_`, and the scene is made again from them. Only
/// the camera lives in the scene itself.
class Viewer {
 public:
  Viewer(const Settings& settings, std::vector<std::string> messages)
      : settings_{settings},
        window_{{.width = settings.size.x, .height = settings.size.y}},
        renderer_{settings.renderer},
        scene_{settings.scene},
        opening_messages_{std::move(messages)} {
    source_.start(settings);
  }

  void run() {
    window_.run([&] { take_turn(); });
  }

 private:
  void take_turn() {
    settings_.size = window_.size();
    if (window_.needs_redraw()) redraw();
    handle_window_keys();
    handle_gui();
    handle_files();
    if (slow_motion_) {
      slow_motion_->update(window_);
      if (slow_motion_->playing() || !window_.sdl_events().empty()) redraw(2);
    } else {
      handle_scene_keys();
      handle_mouse();
    }
    if (frames_to_draw_ > 0) draw();
    // At rest, it wakes only to see whether the model's file has been saved.
    if (frames_to_draw_ == 0 && !source_.loading())
      window_.rest(settings_.model.empty() ? -1 : 0.3);
  }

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
    toggle(shortcuts_.pressed('p'), panel_);
    if (apply_setting_keys(window_, shortcuts_, model_, settings_)) rebuild_scene();
    if (shortcuts_.pressed('m') || (slow_motion_ && window_.needs_redraw())) {
      const bool leave = slow_motion_ && shortcuts_.pressed('m');
      slow_motion_ = leave ? nullptr : std::make_unique<SlowMotion>(scene_, settings_.size);
      redraw();
    }
    if (shortcuts_.pressed('c')) show({host::share_view(settings_, scene_.camera)});
    if (window_.pressed(Key::f11)) window_.set_full_screen(!window_.full_screen());
    if (window_.pressed(Key::f12)) take_screenshot();
    if (window_.pressed(Key::escape) && !sl::in_browser) window_.close();
  }

  void handle_scene_keys() {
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

  void handle_gui() {
    const bool had_mouse = Gui::wants_mouse();
    gui_.begin_layout(window_);
    const Bar bar = lay_out_bar(settings_, chooser_);
    const bool edited =
        panel_ && !slow_motion_ &&
        lay_out_panel(settings_, scene_.camera, selected_light_, static_cast<float>(bar.height));
    Gui::end_layout();
    navigation_.has_mouse = !Gui::wants_mouse();

    // Dear ImGui takes a few frames to settle. Input elsewhere must not cost a large model those.
    const bool touched = (had_mouse || Gui::wants_mouse()) && !window_.sdl_events().empty();
    if (touched || window_.needs_redraw() || shortcuts_.pressed('p')) redraw(3);
    bar_height_ = bar.height;
    if (bar.changed_settings || edited) rebuild_scene();
    if (bar.wants_screenshot) take_screenshot();
    if (bar.model) open(*bar.model);
  }

  void handle_mouse() {
    const glm::vec2 drag = window_.mouse_drag(MouseButton::left);
    dragged_ = (window_.pressed(MouseButton::left) ? 0 : dragged_) + glm::length(drag);
    if (window_.touches().size() > 1) dragged_ = std::numeric_limits<float>::infinity();
    if (!navigation_.has_mouse) return;
    if (window_.held(Key::shift) && drag != glm::vec2{0} &&
        selected_light_ < std::ssize(lights_of(settings_))) {
      settings_.scene.lights = lights_of(settings_);
      settings_.own_lights = true;
      drag_light(settings_.scene.lights[selected_light_], scene_.camera,
                 drag / static_cast<float>(settings_.size.y));
      rebuild_scene();
    }
    const bool clicked =
        window_.released(MouseButton::left) && dragged_ < 3 * window_.pixel_density();
    if (clicked || (shortcuts_.pressed('b') && !sl::in_browser)) study_pixel(clicked);
  }

  /// Explains the pixel under the pointer, or stops the debugger at it.
  void study_pixel(bool explain) {
    const PanePixel place = pane_pixel_at(
        settings_, scene_,
        glm::clamp(glm::ivec2{window_.mouse_position()}, glm::ivec2{0}, settings_.size - 1));
    if (!explain) {
      tell({break_at(place)});
      return;
    }
    const sl::PixelStory story = place.explain();
    std::cout << sl::to_text(story) << '\n' << std::flush;
    // The web page shows standard output itself.
    show(
        {sl::summary_of(story) + (sl::in_browser ? "" : "The whole story is on standard output.")});
  }

  void open(const std::filesystem::path& model) {
    Settings next = settings_;
    next.model = model;
    source_.start(next);
  }

  void open_dropped_files() {
    try {
      const ModelChoice choice = choose_model(window_.dropped_files());
      opening_messages_ = choice.notes;
      open(choice.path);
    } catch (const std::runtime_error& error) {
      tell({error.what()});
    }
  }

  void handle_files() {
    if (!window_.dropped_files().empty()) open_dropped_files();
    if (source_.was_saved()) source_.start(settings_);
    if (!source_.loading()) return;
    redraw();

    const bool first = model_.parts().empty();
    try {
      if (const std::optional<sl::Model> model = source_.take()) adopt(*model);
    } catch (const std::exception& error) {
      if (!first) {
        tell({error.what()});
        return;
      }
      // A command can end with the error. A page has to show something: the built-in scene.
      if (!sl::in_browser || (settings_.model.empty() && !settings_.clip)) throw;
      opening_messages_.emplace_back(error.what());
      if (!std::exchange(settings_.clip, std::nullopt)) settings_.model.clear();
      model_ = sl::Model{};
      source_.start(settings_);
    }
  }

  void adopt(const sl::Model& model) {
    const bool first = model_.parts().empty();
    const bool same_file = !first && source_.path() == settings_.model;
    if (!first && !same_file) settings_.camera = {};  // it was in the other model's units
    const auto has_clip = [&](const sl::Clip& clip) { return clip.name == settings_.clip; };
    if (!first && std::ranges::none_of(model.rig().clips, has_clip)) settings_.clip.reset();
    model_ = model;
    settings_.model = source_.path();
    source_.watch();
    rebuild_scene(same_file);
    std::vector<std::string> messages = std::exchange(opening_messages_, {});
    messages.insert(messages.end(), model_.warnings().begin(), model_.warnings().end());
    tell(messages, "warning: ");
  }

  /// The scene alone, without the overlay.
  void take_screenshot() {
    sl::Framebuffer image{settings_.size.x, settings_.size.y};
    render(image, false);
    try {
      tell({host::save_screenshot(image)});
    } catch (const sl::Error& error) {
      tell({error.what()});
    }
  }

  /// On the screen, until the next message.
  void show(std::vector<std::string> messages) {
    constexpr std::size_t most_shown = 6;
    if (messages.size() > most_shown) {
      messages[most_shown - 1] =
          "and " + std::to_string(messages.size() - most_shown + 1) +
          (sl::in_browser ? " more in the browser's console" : " more on standard error");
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
    for_each_pane(settings_.side_by_side, scene_, frame, [&](sl::FrameView pane) {
      std::string status = render_one(pane);
      if (!settings_.side_by_side) {
        status += status_flags_ + (navigation_.flying ? "   flying" : "") + "   " +
                  shortcuts_.name_of('h') + ": keys";
      }
      if (with_status) Hud{pane, window_.pixel_density()}.status(status);
    });
  }

  void draw() {
    const sl::FrameView frame = window_.frame();
    Hud hud{frame, window_.pixel_density(), bar_height_};
    if (slow_motion_) {
      slow_motion_->draw(frame, hud, shortcuts_.name_of('m'));
    } else {
      render(frame, true);
    }
    for (const std::string& message : messages_) hud.note(message, {1, 0.8f, 0.5f});
    if (help_) hud.table(key_list(window_, shortcuts_));
    if (source_.loading())
      hud.progress("Loading " + to_utf8(source_.path().filename()), source_.progress());
    gui_.draw(frame);
    window_.present();
    --frames_to_draw_;
    if (!model_.parts().empty()) {
      Settings view = settings_;
      if (playing_) view.seconds = 0;  // a time would hold the clip there
      host::follow_view(view, scene_.camera);
    }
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
  Gui gui_;
  Chooser chooser_;
  std::vector<std::string> messages_;
  std::vector<std::string> opening_messages_;  // for when the model that is loading has loaded
  std::string status_flags_;
  int selected_light_ = 0;
  int frames_to_draw_ = 1;
  int bar_height_ = 0;
  float dragged_ = 0;                      // pixels, since the button went down
  bool playing_ = settings_.seconds == 0;  // a time on the command line holds the clip there
  bool help_ = false;
  bool panel_ = false;
};

}  // namespace

void run_viewer(const Settings& settings, const std::vector<std::string>& messages) {
  Viewer{settings, messages}.run();
}

}  // namespace viewer
