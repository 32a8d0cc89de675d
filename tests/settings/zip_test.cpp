#include "io/models.hpp"
#include "settings/loading.hpp"
#include "settings/model_choice.hpp"

using namespace test;

namespace {

struct Zipped {
  std::string name, bytes;
  std::uint16_t flags = 0;
  std::optional<std::uint32_t> claimed_size{};
};

std::string little_endian(std::size_t value, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> 8 * i);
  return text;
}

std::uint32_t crc_of(const std::string& bytes) {
  std::uint32_t crc = ~0U;
  for (const unsigned char byte : bytes) {
    crc ^= byte;
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  }
  return ~crc;
}

/// With the files stored as they are.
std::string zip_of(const std::vector<Zipped>& files) {
  std::ostringstream body, directory;
  for (const Zipped& file : files) {
    std::ostringstream header;
    header << little_endian(20, 2) << little_endian(file.flags, 2) << std::string(6, '\0')
           << little_endian(crc_of(file.bytes), 4) << little_endian(file.bytes.size(), 4)
           << little_endian(file.claimed_size.value_or(file.bytes.size()), 4)
           << little_endian(file.name.size(), 2) << little_endian(0, 2);
    directory << "PK\1\2" << little_endian(20, 2) << header.str() << std::string(10, '\0')
              << little_endian(body.str().size(), 4) << file.name;
    body << "PK\3\4" << header.str() << file.name << file.bytes;
  }
  const std::size_t start = body.str().size();
  body << directory.str() << "PK\5\6" << little_endian(0, 4) << little_endian(files.size(), 2)
       << little_endian(files.size(), 2) << little_endian(directory.str().size(), 4)
       << little_endian(start, 4) << little_endian(0, 2);
  return body.str();
}

const std::string square =
    "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1 4/1\n";
const std::string material = "newmtl m\nKd 1 1 1\nmap_Kd green.ppm\n";
const std::string green_image = "P3 1 1 255 0 255 0\n";

struct Download : Workshop {
  sl::Model open(const std::string& zip) {
    viewer::Settings settings;
    settings.model = folder.write("Model.ZIP", zip);
    return viewer::load(settings);
  }
  std::string refusal_of(const std::string& zip) {
    return error_from([&] { open(zip); });
  }
};

}  // namespace

TEST_CASE_FIXTURE(Download, "a zip opens with its textures, however it was made") {
  const std::string inner = zip_of({{"a.obj", square}, {"a.mtl", material}});
  for (const std::string& zip :
       {zip_of({{"a.obj", square}, {"a.mtl", material}, {"green.ppm", green_image}}),
        zip_of({{"__MACOSX/m/._a.obj", "junk"},
                {"m/", ""},
                {"m/a.obj", square},
                {"m/a.mtl", material},
                {"m/green.ppm", green_image}}),
        zip_of({{"m\\a.obj", square}, {"m\\a.mtl", material}, {"m\\GREEN.ppm", green_image}}),
        zip_of({{"source/inner.zip", inner}, {"source/green.ppm", green_image}})}) {
    const sl::Model model = open(zip);
    CHECK(model.warnings().empty());
    CHECK(count(colors_of(model), green) > 0);
    CHECK(model.files().found == std::vector{std::filesystem::absolute(folder / "Model.ZIP")});
  }
}

TEST_CASE_FIXTURE(Download, "a message about a zip names it and the cause") {
  const std::string warning = open(zip_of({{"a.obj", square}})).warnings().at(0);
  CHECK(warning.starts_with(sl::to_utf8(folder / "Model.ZIP")));
  CHECK(contains(warning, "'a.mtl' is missing"));

  CHECK(contains(open(zip_of({{"a.obj", square}, {"gr\x81n.ppm", ""}})).warnings().at(0),
                 "how its names are encoded"));

  const std::string good = zip_of({{"a.obj", square}});
  CHECK(contains(refusal_of(good.substr(0, good.size() - 30)), "cut short"));
  CHECK(contains(refusal_of(replaced(good, "v 1 1 0", "v 2 1 0")), "'a.obj' is damaged"));
  CHECK(contains(refusal_of(zip_of({{"a.obj", square, 1}})), "password"));
  CHECK(contains(refusal_of(zip_of({{"a.txt", "hello"}})), "none of those files is a model"));
  CHECK(contains(refusal_of(zip_of({{"a.obj", square, 0, 3000000000}})), "limit of 2 GiB"));
  CHECK(contains(refusal_of(zip_of({{"m/../../a.obj", square}})), "outside itself"));
  CHECK(contains(refusal_of(zip_of({{"a.zip", zip_of({{"b.zip", good}})}})), "zips within zips"));
}

TEST_CASE_FIXTURE(Workshop, "of several files, the model is the one in the richest format") {
  const std::vector files{folder.write("x/readme.txt", ""), folder.write("x/a.stl", ""),
                          folder.write("x/deep/b.GLB", ""), folder.write("x/deep/er/a.glb", "")};
  for (const auto& chosen : {files, std::vector{folder / "x"}}) {
    const viewer::ModelChoice choice = viewer::choose_model(chosen);
    CHECK(std::filesystem::equivalent(choice.path, files[2]));
    CHECK(choice.notes ==
          std::vector<std::string>{"there are 3 models to choose from; this is b.GLB"});
  }
  CHECK(viewer::choose_model({files.data(), 1}).path == files[0]);
}
