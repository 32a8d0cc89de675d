#include "io/files/paths.hpp"

#ifdef _WIN32
#include <windows.h>
#endif

namespace scanlight {

#ifdef _WIN32

// Windows's own conversions put U+FFFD for what is not Unicode, where std::filesystem's throw. A
// texture with such a name is then only missing, as it is on other systems.

std::string to_utf8(const std::filesystem::path& path) {
  const std::wstring& wide = path.native();
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                  text.data(), static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

std::filesystem::path from_utf8(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

#else

std::string to_utf8(const std::filesystem::path& path) { return path.native(); }
std::filesystem::path from_utf8(std::string_view text) { return text; }

#endif

}  // namespace scanlight
