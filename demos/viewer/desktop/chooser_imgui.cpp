#include <imgui.h>

#include <algorithm>
#include <utility>

#include "chooser.hpp"
#include "settings/model_choice.hpp"
#include "settings/settings.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;

struct Entry {
  bool is_file;
  std::string name;

  auto operator<=>(const Entry&) const = default;
};

/// The folders first, and then the models.
std::vector<Entry> entries_of(const fs::path& folder) {
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator entry{folder, error}, end; entry != end; entry.increment(error)) {
    const std::string name = to_utf8(entry->path().filename());
    const bool is_file = !entry->is_directory(error);
    if (!name.starts_with('.') && (!is_file || looks_like_model(entry->path())))
      entries.push_back({is_file, name});
  }
  std::ranges::sort(entries);
  if (folder.has_relative_path()) entries.insert(entries.begin(), {false, ".."});
  return entries;
}

/// Whether it was clicked. A label would lose whatever follows "##" in the name.
bool list_entry(const Entry& entry) {
  ImGui::PushID(entry.name.c_str());
  const bool clicked = ImGui::Selectable("##entry");
  ImGui::SameLine();
  ImGui::Text("%s%s", entry.name.c_str(), entry.is_file ? "" : "/");
  ImGui::PopID();
  return clicked;
}

}  // namespace

std::optional<fs::path> Chooser::take() {
  constexpr const char* title = "Open a model";
  if (std::exchange(asked_, std::nullopt)) ImGui::OpenPopup(title);
  const ImVec2 room = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({room.x / 2, room.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
  ImGui::SetNextWindowSize({std::min(room.x, 40 * ImGui::GetFontSize()), room.y * 0.7f});
  bool open = true;
  if (!ImGui::BeginPopupModal(title, &open, ImGuiWindowFlags_NoResize)) return std::nullopt;

  std::error_code ignored;
  if (folder_.empty()) folder_ = fs::current_path(ignored);
  ImGui::TextWrapped("%s", to_utf8(folder_).c_str());
  ImGui::Separator();
  std::optional<fs::path> chosen;
  ImGui::BeginChild(to_utf8(folder_).c_str());
  for (const Entry& entry : entries_of(folder_)) {
    if (!list_entry(entry)) continue;
    const fs::path path =
        entry.name == ".." ? folder_.parent_path() : folder_ / sl::from_utf8(entry.name);
    if (entry.is_file) {
      chosen = path;
    } else {
      folder_ = path;
    }
  }
  ImGui::EndChild();
  if (chosen) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

}  // namespace viewer
