#include <algorithm>
#include <map>

#include "io/tidy/tidy.hpp"

namespace scanlight {
namespace {

/// Each statement that is passed on, by its name in lower case, as Assimp spells it.
using Spellings = std::map<std::string_view, std::string_view>;

// These are not globals, as on Windows a contained reader runs before those are all made.
const Spellings& color_statements() {
  static const Spellings spellings{{"kd", "Kd"}, {"ks", "Ks"}, {"ke", "Ke"}};
  return spellings;
}
const Spellings& map_statements() {
  static const Spellings spellings{
      {"map_kd", "map_Kd"}, {"map_ks", "map_Ks"}, {"map_ke", "map_Ke"},
      {"map_d", "map_d"},   {"map_bump", "bump"}, {"bump", "bump"},
      {"map_kn", "norm"},   {"norm", "norm"},     {"map_normal", "norm"}};
  return spellings;
}

/// What a statement such as `map_Kd -s 2 2 wood.png` says.
struct MapStatement {
  std::string_view name;
  glm::vec2 scale{1}, offset{0};
  bool clamp = false;
};

class MtlTidier {
 public:
  MtlTidier(Source& source, std::filesystem::path folder, std::string_view text)
      : source_{source}, folder_{std::move(folder)}, lines_{text} {}

  std::string tidy() {
    while (lines_.next()) {
      if (lines_.keyword() == "newmtl") {
        name_ = trim(lines_.text_from(1), "\"");
        has_dissolve_ = false;
        if (!name_.empty()) text_ += "newmtl " + name_ + '\n';
        continue;
      }
      try {
        if (!name_.empty()) add_statement();
      } catch (const Error& error) {
        source_.warnings.add(std::string{"a line of the material file was ignored: "} +
                             error.what());
      }
    }
    return text_;
  }

 private:
  void add_statement() {
    const std::string& keyword = lines_.keyword();
    if (const auto color = color_statements().find(keyword); color != color_statements().end()) {
      add_color(color->second);
    } else if (const auto map = map_statements().find(keyword); map != map_statements().end()) {
      add_map(map->second);
    } else if (keyword.starts_with("map_") || keyword == "disp" || keyword == "decal" ||
               keyword == "refl") {
      // Such a map isn't drawn, but it is still one of the model's files.
      source_.find_texture(folder_, read_map().name);
    } else if (keyword == "ns") {
      add_line("Ns", {lines_.numbers(1, 1)[0]});
    } else if (keyword == "d") {
      has_dissolve_ = true;
      add_line("d", {lines_.numbers(lines_.text_from(1).starts_with("-halo") ? 2 : 1, 1)[0]});
    } else if (keyword == "tr" && !has_dissolve_) {
      // Exporters disagree on which way Tr runs, but none means to hide a surface altogether.
      const double transparency = lines_.numbers(1, 1)[0];
      add_line("d", {transparency < 1 ? 1 - transparency : 1});
    }
  }

  void add_line(std::string_view keyword, std::initializer_list<double> numbers) {
    text_ += keyword;
    for (const double number : numbers) append_number(text_, number);
    text_ += '\n';
  }

  /// One number stands for all three.
  void add_color(std::string_view keyword) {
    const std::vector<double>& numbers = lines_.numbers(1, 1);
    glm::dvec3 color = numbers.size() < 3 ? glm::dvec3{numbers[0]}
                                          : glm::dvec3{numbers[0], numbers[1], numbers[2]};
    if (keyword == "Kd" && std::max({color.r, color.g, color.b}) > 2) {
      source_.warnings.add("material colours go above 1, so they were taken as 0 to 255");
      color /= 255;
    }
    add_line(keyword, {color.r, color.g, color.b});
  }

  /// Options come first, each with up to three values. Everything after them is the file's name.
  [[nodiscard]] MapStatement read_map() const {
    const auto words = lines_.words();
    MapStatement map;
    std::size_t word = 1;
    while (word + 2 < words.size() && words[word].starts_with('-')) {
      const std::string option = lower_case(words[word++]);
      if (option == "-clamp" && lower_case(words[word]) == "on") map.clamp = true;
      for (int i = 0; i < 3 && word + 1 < words.size() && (i == 0 || parse_number(words[word]));
           ++i, ++word) {
        const auto value = static_cast<float>(parse_number(words[word]).value_or(1));
        if (option == "-s" && i < 2) map.scale[i] = value;
        if (option == "-o" && i < 2) map.offset[i] = value;
      }
    }
    map.name = lines_.text_from(word);
    return map;
  }

  void add_map(std::string_view keyword) {
    const auto [name, scale, offset, clamp] = read_map();
    if (name.empty()) return;
    // OBJ's v runs up the image and ours down.
    if (keyword == "map_Kd")
      source_.mtl_uv_transforms[name_] = {scale, {offset.x, 1 - scale.y - offset.y}};

    // A path starts from the library, which need not be beside the model.
    const std::optional<FoundFile> found = source_.finder.find(folder_, name);
    const std::string path = found && !found->guessed
                                 ? to_utf8(std::filesystem::absolute(found->path))
                                 : std::string{name};
    text_.append(keyword).append(clamp ? " -clamp on " : " ").append(path) += '\n';
  }

  Source& source_;
  std::filesystem::path folder_;
  Lines lines_;
  std::string text_;
  std::string name_;
  bool has_dissolve_ = false;
};

}  // namespace

std::string tidy_mtl(Source& source, const std::filesystem::path& path) {
  const std::string text = decode_text(read_file(path, source.allow_for));
  return MtlTidier{source, path.parent_path(), text}.tidy();
}

}  // namespace scanlight
