#include "settings/zipped_model.hpp"

#include <minizip/unzip.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <random>
#include <scanlight/error.hpp>

#include "io/files/paths.hpp"
#include "io/files/system_error.hpp"
#include "settings/model_choice.hpp"

namespace viewer {
namespace {

namespace fs = std::filesystem;
namespace sl = scanlight;

constexpr std::uint64_t most_bytes = std::uint64_t{2} << 30;
constexpr std::uint64_t most_files = 20000;

struct Entry {
  std::string name;
  unz_file_info64 info{};
};

/// Calls `visit` while each entry is the zip's current one.
template <class Visit>
void for_each_entry(unzFile zip, const Visit& visit) {
  std::vector<char> name(65536);  // its length has 16 bits
  int status = unzGoToFirstFile(zip);
  for (Entry entry; status == UNZ_OK; status = unzGoToNextFile(zip)) {
    status =
        unzGetCurrentFileInfo64(zip, &entry.info, name.data(), name.size(), nullptr, 0, nullptr, 0);
    if (status != UNZ_OK) break;
    entry.name = name.data();
    visit(entry);
  }
  if (status != UNZ_END_OF_LIST_OF_FILE) throw sl::Error{"it is empty or damaged"};
}

/// An entry's name is the zip's own word, and must not lead out of the folder.
fs::path place_in(fs::path folder, std::string_view name) {
  while (!name.empty()) {
    const std::string_view step = sl::take_until(name, "/\\");
    const fs::path part = sl::from_utf8(step);
    if (step == ".." || part.has_root_name()) throw sl::Error{"it names a file outside itself"};
    folder /= part;
  }
  return folder;
}

void write_current(unzFile zip, const Entry& entry, const fs::path& path) {
  if ((entry.info.flag & 1) != 0) throw sl::Error{"it has a password; unpack it first"};
  if (unzOpenCurrentFile(zip) != UNZ_OK)
    throw sl::Error{"'" + entry.name +
                    "' is damaged, or packed in a rare way; unpack the zip first"};
  fs::create_directories(path.parent_path());
  std::ofstream file{path, std::ios::binary};
  std::vector<char> piece(1 << 16);
  int size = 0;
  while ((size = unzReadCurrentFile(zip, piece.data(), static_cast<unsigned>(piece.size()))) > 0)
    file.write(piece.data(), size);
  if (size < 0 || unzCloseCurrentFile(zip) != UNZ_OK)
    throw sl::Error{"'" + entry.name + "' is damaged"};
  if (!file.flush()) sl::throw_errno();
}

/// Windows has long written names in the code page of the user's country, and doesn't say which.
bool has_unknown_encoding(const Entry& entry) {
  const bool from_windows = entry.info.version >> 8 == 0,
             is_utf8 = (entry.info.flag & 1 << 11) != 0;
  return from_windows && !is_utf8 &&
         std::ranges::any_of(entry.name, [](unsigned char c) { return c > 127; });
}

/// Returns whether all its names could be understood.
bool unpack(const fs::path& path, const fs::path& folder, const sl::Allowance& allow_for) {
  if (!fs::is_regular_file(path)) throw sl::Error{"there is no such file"};
  const std::unique_ptr<void, decltype(&unzClose)> zip{unzOpen64(sl::to_utf8(path).c_str()),
                                                       unzClose};
  if (!zip) throw sl::Error{"it is not a zip, or it is cut short"};

  // minizip never gives more of a file than the size that is listed for it.
  std::uint64_t bytes = 0, files = 0;
  bool understood = true;
  for_each_entry(zip.get(), [&](const Entry& entry) {
    understood = understood && !has_unknown_encoding(entry);
    bytes += std::min<std::uint64_t>(entry.info.uncompressed_size, most_bytes + 1);
    if (bytes > most_bytes || ++files > most_files)
      throw sl::Error{"it holds more than the limit of 2 GiB or 20,000 files"};
  });
  if (allow_for) allow_for(bytes);
  for_each_entry(zip.get(), [&](const Entry& entry) {
    if (!entry.name.ends_with('/') && !entry.name.ends_with('\\'))
      write_current(zip.get(), entry, place_in(folder, entry.name));
  });
  return understood;
}

}  // namespace

ZippedModel::TemporaryFolder::TemporaryFolder()
    : path{fs::temp_directory_path() / ("scanlight-" + std::to_string(std::random_device{}()))} {
  if (!fs::create_directory(path)) throw sl::Error{"can't make a temporary folder"};
  fs::permissions(path, fs::perms::owner_all);
}

ZippedModel::TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path, ignored);
}

ZippedModel::ZippedModel(const fs::path& zip, const sl::Allowance& allow_for)
    : zip_{zip}, model_{zip} {
  try {
    // Some sites put the model in a second zip, inside the first and beside its textures.
    for (int depth = 0; is_zip(model_); ++depth) {
      if (depth == 2) throw sl::Error{"it is zips within zips; unpack it first"};
      const fs::path packed = model_;
      const bool understood =
          unpack(packed, depth == 0 ? folder_.path : packed.parent_path(), allow_for);
      if (depth > 0) fs::remove(packed);
      const ModelChoice choice = choose_model({&folder_.path, 1});
      model_ = choice.path;
      notes_ = choice.notes;
      if (!understood)
        notes_.emplace_back(
            "the zip doesn't say how its names are encoded; if a texture is missing, unpack it "
            "first");
    }
  } catch (const std::runtime_error& error) {
    throw sl::Error{"can't load " + sl::to_utf8(zip) + ": " + as_zipped(error.what())};
  }
}

std::string ZippedModel::as_zipped(std::string message) const {
  const std::string folder = sl::to_utf8(folder_.path), zip = sl::to_utf8(zip_);
  for (std::size_t at = 0; (at = message.find(folder, at)) != std::string::npos; at += zip.size())
    message.replace(at, folder.size(), zip);
  return message;
}

}  // namespace viewer
