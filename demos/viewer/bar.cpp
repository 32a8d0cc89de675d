#include "bar.hpp"

#include <imgui.h>

#include <scanlight/window.hpp>

#include "hud.hpp"
#include "samples.hpp"
#include "settings/names.hpp"

namespace viewer {
namespace {

/// Buttons from left to right, going on to another row where one would not fit.
class ButtonRow {
 public:
  bool button(const std::string& label, bool in_force = false) {
    const ImGuiStyle& style = ImGui::GetStyle();
    const float width = ImGui::CalcTextSize(label.c_str()).x + 2 * style.FramePadding.x;
    const float room = ImGui::GetIO().DisplaySize.x - style.WindowPadding.x;
    if (end_ > 0 && end_ + style.ItemSpacing.x + width <= room) ImGui::SameLine();
    ImGui::PushStyleColor(ImGuiCol_Button, in_force ? style.Colors[ImGuiCol_ButtonActive]
                                                    : ImVec4{0.2f, 0.22f, 0.28f, 1});
    const bool clicked = ImGui::Button(label.c_str());
    ImGui::PopStyleColor();
    end_ = ImGui::GetItemRectMax().x;
    return clicked;
  }

 private:
  float end_ = 0;
};

/// Returns whether one of them was clicked.
bool mode_buttons(ButtonRow& row, Settings& settings) {
  bool clicked = false;
  for (const auto& [name, shading] : shading_names) {
    if (!row.button(title_of(shading), !settings.side_by_side && settings.scene.shading == shading))
      continue;
    settings.scene.shading = shading;
    settings.side_by_side = false;
    clicked = true;
  }
  if (!row.button("All four", settings.side_by_side)) return clicked;
  settings.side_by_side = !settings.side_by_side;
  return true;
}

std::optional<std::filesystem::path> sample_menu(ButtonRow& row) {
  if (row.button("Samples")) ImGui::OpenPopup("samples");
  const ImVec2 below{ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y};
  const float width = 12 * ImGui::GetFontSize();
  ImGui::SetNextWindowPos({std::min(below.x, ImGui::GetIO().DisplaySize.x - width), below.y});
  ImGui::SetNextWindowSize({width, 0});
  if (!ImGui::BeginPopup("samples")) return std::nullopt;
  std::optional<std::filesystem::path> chosen;
  const auto offer = [&](const std::string& name, const std::filesystem::path& path) {
    ImGui::PushStyleVar(ImGuiStyleVar_SelectableTextAlign, {0, 0.5f});
    if (ImGui::Selectable(name.c_str(), false, 0, {0, ImGui::GetFrameHeight()})) chosen = path;
    ImGui::PopStyleVar();
  };
  offer("The built-in scene", {});
  for (const std::filesystem::path& sample : sample_models())
    offer(to_utf8(sample.filename()), sample);
  ImGui::EndPopup();
  return chosen;
}

}  // namespace

Bar lay_out_bar(Settings& settings, Chooser& chooser) {
  const float unit = ImGui::GetFontSize() / 13;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize({ImGui::GetIO().DisplaySize.x, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4 * unit, 4 * unit});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {4 * unit, 4 * unit});
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {9 * unit, 9 * unit});  // room for a finger
  ImGui::Begin("bar", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);

  Bar bar;
  ButtonRow row;
  bar.changed_settings = mode_buttons(row, settings);
  if (row.button("Open")) chooser.ask(Chooser::Kind::files);
  if (sl::in_browser && row.button("Open a folder")) chooser.ask(Chooser::Kind::folder);
  bar.model = sample_menu(row);
  bar.wants_screenshot = row.button("Screenshot");
  bar.height = static_cast<int>(ImGui::GetCursorPosY());
  ImGui::End();
  ImGui::PopStyleVar(4);

  if (auto chosen = chooser.take()) bar.model = std::move(chosen);
  return bar;
}

}  // namespace viewer
