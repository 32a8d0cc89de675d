#include "settings/loading.hpp"

#include "settings/model_choice.hpp"
#include "settings/showcase.hpp"
#include "settings/zipped_model.hpp"

namespace viewer {

sl::Model load(const Settings& settings) {
  if (settings.model.empty()) return make_showcase(settings.load.mesh);
  if (!is_zip(settings.model)) return sl::load_model(settings.model, settings.load);

  const ZippedModel zipped{settings.model};
  try {
    const sl::Model model = sl::load_model(zipped.path(), settings.load);
    std::vector<std::string> warnings = zipped.notes();
    for (const std::string& warning : model.warnings())
      warnings.push_back(zipped.as_zipped(warning));
    return sl::Model{{model.parts().begin(), model.parts().end()},
                     warnings,
                     model.rig(),
                     {.found = {std::filesystem::absolute(settings.model)}}};
  } catch (const sl::Error& error) {
    throw sl::Error{zipped.as_zipped(error.what())};
  }
}

}  // namespace viewer
