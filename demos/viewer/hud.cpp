#include "hud.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <iomanip>
#include <sstream>

#include "settings/names.hpp"

namespace viewer {
namespace {

std::string with_commas(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (auto at = static_cast<std::ptrdiff_t>(digits.size()) - 3; at > 0; at -= 3)
    digits.insert(at, ",");
  return digits;
}

}  // namespace

Hud::Hud(sl::FrameView frame, float pixel_density, int top)
    : frame_{frame},
      line_height_{12 *
                   std::max({1, static_cast<int>(std::lround(pixel_density)), frame.height / 700})},
      margin_{line_height_ / 3},
      top_{top} {}

void Hud::panel(glm::ivec2 position, glm::ivec2 size) const {
  sl::fill_rectangle(frame_, {position.x, position.y, size.x + 2 * margin_, size.y + 2 * margin_},
                     {0, 0, 0}, 0.7f);
}

void Hud::status(const std::string& text) const {
  const glm::ivec2 size = sl::text_size(text, {.height = line_height_});
  const glm::ivec2 position{0, frame_.height - size.y - 2 * margin_};
  panel(position, size);
  sl::draw_text(frame_, position + margin_, text, {.height = line_height_});
}

void Hud::note(const std::string& text, sl::Color color) {
  const sl::TextStyle style{.color = color, .height = line_height_};
  const auto columns = static_cast<std::size_t>(std::max(frame_.width * 2 / line_height_ - 4, 10));
  std::string wrapped;
  std::istringstream lines{text};
  for (std::string line; std::getline(lines, line);) {
    for (std::size_t at = 0; at == 0 || at < line.size(); at += columns)
      wrapped += line.substr(at, columns) + '\n';
  }
  const glm::ivec2 size = sl::text_size(wrapped, style);
  panel({0, next_y_}, size);
  sl::draw_text(frame_, glm::ivec2{0, next_y_} + margin_, wrapped, style);
  next_y_ += size.y + 2 * margin_;
}

void Hud::table(const std::vector<std::pair<std::string, std::string>>& rows) {
  std::string keys, actions;
  for (const auto& [key, action] : rows) {
    keys += key + '\n';
    actions += action + '\n';
  }
  const sl::TextStyle style{.height = line_height_};
  const glm::ivec2 indent{sl::text_size(keys, style).x + line_height_, 0};
  const glm::ivec2 size = indent + sl::text_size(actions, style);
  const glm::ivec2 corner{0, next_y_};
  panel(corner, size);
  sl::draw_text(frame_, corner + margin_, keys,
                {.color = {1, 0.85f, 0.4f}, .height = line_height_});
  sl::draw_text(frame_, corner + margin_ + indent, actions, style);
  next_y_ += size.y + 2 * margin_;
}

void Hud::progress(const std::string& label, float share) const {
  const sl::Rectangle bar{frame_.width / 4, frame_.height / 2, frame_.width / 2, margin_};
  panel(glm::ivec2{bar.x, bar.y - line_height_ - margin_} - margin_,
        {bar.width, line_height_ + 2 * margin_});
  sl::draw_text(frame_, {bar.x, bar.y - line_height_ - margin_}, label, {.height = line_height_});
  sl::fill_rectangle(frame_, bar, sl::Color{0.3f});
  sl::fill_rectangle(
      frame_, {bar.x, bar.y, static_cast<int>(static_cast<float>(bar.width) * share), bar.height},
      {1, 0.85f, 0.4f});
}

std::string title_of(sl::Shading shading) {
  std::string mode = name_in(shading_names, shading);
  mode[0] = static_cast<char>(std::toupper(mode[0]));
  return mode;
}

std::string describe_frame(sl::Shading shading, double milliseconds, const sl::FrameStats& stats) {
  const char* gap = "   ";
  std::ostringstream text;
  text << title_of(shading) << gap << std::fixed << std::setprecision(2) << milliseconds << " ms"
       << gap << with_commas(stats.triangles) << " triangles" << gap
       << with_commas(stats.lighting_calls) << " lighting calls";
  return text.str();
}

}  // namespace viewer
