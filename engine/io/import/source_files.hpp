#pragma once

#include <assimp/MemoryIOWrapper.h>

#include <assimp/IOSystem.hpp>
#include <map>

#include "io/files/paths.hpp"
#include "io/tidy/tidy.hpp"

namespace scanlight {

/// The file system as Assimp sees it: the tidy copy of the model, and other files found
/// forgivingly.
class SourceFiles final : public Assimp::IOSystem {
 public:
  explicit SourceFiles(Source& source) : source_{source} {}

  bool Exists(const char* name) const override {
    return in_memory(name) != nullptr || find(name).has_value();
  }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  void Close(Assimp::IOStream* stream) override { delete stream; }

  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    const std::string* bytes = in_memory(name);
    if (bytes == nullptr) {
      const std::optional<FoundFile> found = find(name);
      if (!found) return nullptr;
      std::string& known = opened_[found->path];
      if (known.empty()) known = read_file(found->path, source_.allow_for);
      bytes = &known;
    }
    return new Assimp::MemoryIOStream{reinterpret_cast<const std::uint8_t*>(bytes->data()),
                                      bytes->size()};
  }

 private:
  [[nodiscard]] const std::string* in_memory(std::string_view name) const {
    if (name == to_utf8(source_.path)) return &source_.bytes;
    return name.ends_with(joined_mtl_name) ? &source_.materials : nullptr;
  }

  /// Assimp puts the model's folder in front of most names, but not all.
  [[nodiscard]] std::optional<FoundFile> find(std::string_view name) const {
    const std::string folder = to_utf8(source_.path.parent_path() / "");
    if (name.starts_with(folder)) name.remove_prefix(folder.size());
    return source_.finder.find(source_.path.parent_path(), name);
  }

  Source& source_;
  std::map<std::filesystem::path, std::string> opened_;
};

}  // namespace scanlight
