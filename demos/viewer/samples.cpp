#include "samples.hpp"

#include <algorithm>
#include <scanlight/window.hpp>

#include "settings/model_choice.hpp"

namespace viewer {

namespace fs = std::filesystem;

const std::vector<fs::path>& sample_models() {
  static const std::vector<fs::path> samples = [] {
    std::vector<fs::path> found;
    std::error_code ignored;
    // An installed command has them in share/, as its folder is for programs alone.
    for (const fs::path& folder :
         {scanlight::asset_path("models"),
          scanlight::asset_path("../../share/scanlight/models").lexically_normal()}) {
      for (const fs::directory_entry& entry : fs::directory_iterator{folder, ignored}) {
        if (looks_like_model(entry.path())) found.push_back(entry.path());
      }
    }
    std::ranges::sort(found);
    return found;
  }();
  return samples;
}

}  // namespace viewer
