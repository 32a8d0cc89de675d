#include "viewer.hpp"

#include <chrono>
#include <cstdio>
#include <iostream>
#include <scanlight/window.hpp>

#include "background_load.hpp"
#include "hud.hpp"
#include "navigation.hpp"

namespace viewer {
namespace {

using sl::Key;

std::vector<std::pair<std::string, std::string>> key_list() {
  return {
      {"1 2 3 4", "wireframe, flat, Gouraud, Phong"},
      {"drag, arrows", "orbit; look around when flying"},
      {"right drag", "pan"},
      {"wheel", "zoom"},
      {"W A S D Q E", "move; faster with Shift"},
      {"F", "fly or orbit"},
      {"Space", "start or stop the turntable"},
      {"Enter", "reset the view"},
      {"L", "hide hidden lines"},
      {"T", "show triangle diagonals"},
      {"O", "lines over the shading"},
      {"X", "anti-aliasing"},
      {"F11", "full screen"},
      {"F12", "save a screenshot"},
      {"H", "this list"},
      {"Escape", "quit"},
      {"drop a file", "open it"},
  };
}

/// Creates the first of scanlight-001.png, scanlight-002.png... that doesn't exist.
std::filesystem::path claim_screenshot_name() {
  for (int number = 1;; ++number) {
    const std::string digits = std::to_string(number);
    const std::string name = "scanlight-" +
                             std::string(3 - std::min<std::size_t>(digits.size(), 3), '0') +
                             digits + ".png";
    if (std::FILE* file = std::fopen(name.c_str(), "wx")) {
      std::fclose(file);
      return name;
    }
    if (errno != EEXIST)
      throw sl::Error{"can't write " + name + ": " + std::generic_category().message(errno)};
  }
}

class Viewer {
 public:
  explicit Viewer(const Settings& settings)
      : settings_{settings},
        window_{{.width = settings.size.x, .height = settings.size.y}},
        renderer_{settings.renderer},
        scene_{settings.scene},
        loading_{settings} {}

  void run() {
    while (navigation_.in_motion() || loading_ ? window_.poll() : window_.wait()) {
      stale_ = window_.needs_redraw();
      handle_keys();
      handle_files();
      if (navigation_.update(window_, window_.frame().height, scene_.camera)) stale_ = true;
      if (stale_ || navigation_.in_motion()) draw();
    }
  }

 private:
  void handle_keys() {
    const auto toggle = [&](bool asked, bool& flag) {
      flag = flag != asked;
      stale_ = stale_ || asked;
    };
    for (int mode = 0; mode < 4; ++mode) {
      if (!window_.pressed(static_cast<Key>(static_cast<int>(Key::digit_1) + mode))) continue;
      scene_.shading = static_cast<sl::Shading>(mode);
      show_title();
    }
    toggle(window_.pressed(Key::space), navigation_.turning);
    toggle(window_.typed('f'), navigation_.flying);
    toggle(window_.typed('h'), help_);
    toggle(window_.typed('l'), scene_.wireframe.hide_hidden_lines);
    toggle(window_.typed('t'), scene_.wireframe.diagonals);
    toggle(window_.typed('o'), scene_.wireframe.over_shading);
    if (window_.typed('x')) {
      scene_.supersampling = scene_.supersampling == 1 ? 2 : 1;
      stale_ = true;
    }
    if (window_.pressed(Key::enter)) {
      scene_.camera = make_scene(current_settings(), model_).camera;
      navigation_ = {};
      tell({});
    }
    if (window_.pressed(Key::f11)) window_.set_full_screen(!window_.full_screen());
    if (window_.pressed(Key::f12)) save_screenshot();
    if (window_.pressed(Key::escape)) window_.close();
  }

  void handle_files() {
    for (const std::filesystem::path& path : window_.dropped_files()) {
      Settings dropped = settings_;
      dropped.model = path;
      loading_.emplace(dropped);
    }
    if (!loading_) return;
    stale_ = true;
    if (!loading_->finished()) return;

    const bool first = model_.parts().empty();
    try {
      model_ = loading_->take();
      if (!first) settings_.camera = {};  // it was in the first model's units
      settings_.model = loading_->path();
      scene_ = make_scene(current_settings(), model_);
      show_title();
      tell(model_.warnings(), "warning: ");
    } catch (const std::exception& error) {
      if (first) throw;
      tell({error.what()});
    }
    loading_.reset();
  }

  /// The command line's settings, with what the keys have changed since.
  Settings current_settings() {
    Settings settings = settings_;
    settings.size = {window_.frame().width, window_.frame().height};
    settings.scene.shading = scene_.shading;
    settings.scene.wireframe = scene_.wireframe;
    settings.scene.supersampling = scene_.supersampling;
    return settings;
  }

  /// The scene alone, without the overlay.
  void save_screenshot() {
    sl::Framebuffer image{window_.frame().width, window_.frame().height};
    renderer_.render(scene_, image);
    std::filesystem::path path;
    try {
      path = claim_screenshot_name();
      sl::save_image(image, path);
      tell({"saved " + to_utf8(std::filesystem::absolute(path))});
    } catch (const sl::Error& error) {
      std::error_code ignored;
      std::filesystem::remove(path, ignored);
      tell({error.what()});
    }
  }

  /// On the screen until the next message, and on standard error.
  void tell(std::vector<std::string> messages, const char* prefix = "") {
    for (const std::string& message : messages)
      std::cerr << "scanlight: " << prefix << printable(message) << '\n';
    constexpr std::size_t most_shown = 6;
    if (messages.size() > most_shown) {
      messages[most_shown - 1] =
          "and " + std::to_string(messages.size() - most_shown + 1) + " more on standard error";
      messages.resize(most_shown);
    }
    messages_ = std::move(messages);
    stale_ = true;
  }

  void show_title() {
    const std::string name =
        settings_.model.empty() ? "" : printable(to_utf8(settings_.model.filename())) + " - ";
    window_.set_title(name + "Scanlight - " + std::string{name_of(scene_.shading)});
    stale_ = true;
  }

  void draw() {
    const sl::FrameView frame = window_.frame();
    scene_.supersampling =
        std::min(scene_.supersampling, sl::max_image_size / std::max(frame.width, frame.height));
    const auto start = std::chrono::steady_clock::now();
    const sl::FrameStats stats = renderer_.render(scene_, frame);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;

    Hud hud{frame, window_.pixel_density()};
    hud.status(describe_frame(scene_.shading, time.count(), stats) +
               (navigation_.flying ? "    flying" : "") + "    H: keys");
    for (const std::string& message : messages_) hud.note(message, {1, 0.8f, 0.5f});
    if (help_) hud.table(key_list());
    if (loading_)
      hud.progress("Loading " + to_utf8(loading_->path().filename()), loading_->progress());
    window_.present();
  }

  Settings settings_;
  sl::Window window_;
  sl::Renderer renderer_;
  sl::Model model_;
  sl::Scene scene_;
  std::optional<BackgroundLoad> loading_;
  Navigation navigation_;
  std::vector<std::string> messages_;
  bool help_ = false;
  bool stale_ = true;  // the window no longer shows what it should
};

}  // namespace

void run_viewer(const Settings& settings) { Viewer{settings}.run(); }

}  // namespace viewer
