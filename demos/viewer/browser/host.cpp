// The other half of each of these is in viewer-page.js.

#include "host.hpp"

#include <emscripten.h>

#include <nlohmann/json.hpp>

#include "chooser.hpp"
#include "io/images/codecs.hpp"
#include "samples.hpp"
#include "settings/address.hpp"

// clang-format off
EM_JS_DEPS(viewer_host, "$UTF8ToString,$stringToNewUTF8")
EM_JS(void, page_download, (const char* png, int size), { Module.page.download(new Uint8Array(wasmMemory.buffer, png, size).slice()); })
EM_JS(void, page_follow_view, (const char* json), { Module.page.followView(JSON.parse(UTF8ToString(json))); })
EM_JS(void, page_copy_link, (), { Module.page.copyLink(); })
EM_JS(void, page_choose, (bool folder), { Module.page.choose(folder); })
EM_JS(char*, page_take_chosen, (), { return stringToNewUTF8(Module.page.takeChosen()); })
// clang-format on

namespace viewer {

std::string host::save_screenshot(const sl::Framebuffer& image) {
  sl::Framebuffer copy = image;
  const std::string png = sl::encode_png(copy);
  page_download(png.data(), static_cast<int>(png.size()));
  return "the picture has gone to your downloads, as scanlight.png";
}

std::string host::share_view(const Settings& settings, const sl::Camera& camera) {
  follow_view(settings, camera);
  page_copy_link();
  return "The address is a link to this view, but for a model of your own.";
}

void host::follow_view(const Settings& settings, const sl::Camera& camera) {
  nlohmann::json pairs = nlohmann::json::array();
  for (const auto& [name, value] : address_of(settings, camera, sample_models()))
    pairs.push_back(nlohmann::json::array({name, value}));
  page_follow_view(pairs.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace).c_str());
}

std::optional<std::filesystem::path> Chooser::take() {
  if (const std::optional<Kind> kind = std::exchange(asked_, std::nullopt))
    page_choose(kind == Kind::folder);
  const std::unique_ptr<char, decltype(&std::free)> path{page_take_chosen(), std::free};
  return *path == '\0' ? std::nullopt : std::optional<std::filesystem::path>{path.get()};
}

}  // namespace viewer
