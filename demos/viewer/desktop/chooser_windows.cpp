#include <windows.h>
// This needs that one first.
#include <commdlg.h>

#include <string>
#include <utility>

#include "chooser.hpp"

namespace viewer {

std::optional<std::filesystem::path> Chooser::take() {
  if (!std::exchange(asked_, std::nullopt)) return std::nullopt;
  std::wstring name(32768, L'\0');
  OPENFILENAMEW dialog{};
  dialog.lStructSize = sizeof dialog;
  dialog.hwndOwner = GetActiveWindow();
  dialog.lpstrFile = name.data();
  dialog.nMaxFile = static_cast<DWORD>(name.size());
  dialog.lpstrInitialDir = folder_.empty() ? nullptr : folder_.c_str();
  dialog.lpstrTitle = L"Open a model";
  // Screenshots are saved in the current folder, so that must stay as it is.
  dialog.Flags = OFN_FILEMUSTEXIST | OFN_HIDEREADONLY | OFN_NOCHANGEDIR;
  if (GetOpenFileNameW(&dialog) == 0) return std::nullopt;
  std::filesystem::path chosen = name.substr(0, name.find(L'\0'));
  folder_ = chosen.parent_path();
  return chosen;
}

}  // namespace viewer
