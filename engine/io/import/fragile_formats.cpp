#include "io/import/fragile_formats.hpp"

#include <assimp/BaseImporter.h>

#include <algorithm>
#include <array>
#include <set>

namespace scanlight {
namespace {

struct FragileFormat {
  const char* name;
  const char* extension;  ///< Any one of those that its reader claims.
};

constexpr std::array fragile_formats{
    FragileFormat{"COB", "cob"}, FragileFormat{"LWS", "lws"},   FragileFormat{"MD5", "md5mesh"},
    FragileFormat{"MDL", "mdl"}, FragileFormat{"OGEX", "ogex"}, FragileFormat{"SMD", "smd"},
    FragileFormat{"IRR", "irr"}};  // an IRR scene can name a model of any of the others

/// The reader that Assimp will choose, or null. It goes by the extension if just one reader claims
/// that, and otherwise by the contents, so a new name doesn't make a file safe.
const Assimp::BaseImporter* reader_for(const Assimp::Importer& importer, const std::string& name) {
  const std::string lower_name = lower_case(name);
  std::vector<const Assimp::BaseImporter*> candidates, others;
  for (std::size_t i = 0; i < importer.GetImporterCount(); ++i) {
    Assimp::BaseImporter* reader = importer.GetImporter(i);
    std::set<std::string> extensions;
    reader->GetExtensionList(extensions);
    const bool claims = std::any_of(extensions.begin(), extensions.end(), [&](const auto& ending) {
      return lower_name.ends_with('.' + ending);
    });
    (claims ? candidates : others).push_back(reader);
  }
  if (candidates.size() == 1) return candidates.front();
  candidates.insert(candidates.end(), others.begin(), others.end());
  for (const Assimp::BaseImporter* reader : candidates) {
    if (reader->CanRead(name, importer.GetIOHandler(), true)) return reader;
  }
  return nullptr;
}

}  // namespace

void refuse_fragile_format(const Assimp::Importer& importer, const Source& source) {
  // Tidying has shown this to be glTF, and asking the readers would parse it again.
  if (!source.gltf_primitives.empty()) return;
  const Assimp::BaseImporter* reader = reader_for(importer, to_utf8(source.path));
  for (const FragileFormat& format : fragile_formats) {
    if (reader != nullptr && reader == importer.GetImporter(format.extension)) {
      throw Error{
          std::string{"the reader for "} + format.name +
          " can crash on a file that is cut short; set LoadOptions::try_in_child to load it"};
    }
  }
}

}  // namespace scanlight
