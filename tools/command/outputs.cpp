#include "outputs.hpp"

#include <map>

#include "turntable.hpp"

namespace command {
namespace {

namespace fs = std::filesystem;
namespace sl = scanlight;

/// What --output names: nothing, one picture, or a picture for each of --frames.
std::vector<fs::path> rendered_pictures(const Options& options) {
  if (options.output.empty()) return {};
  if (options.frames == 0) return {options.output};
  std::vector<fs::path> paths(options.frames);
  for (int step = 0; step < options.frames; ++step)
    paths[step] = numbered_path(options.output, step);
  return paths;
}

[[noreturn]] void refuse(const fs::path& output, const std::string& cause) {
  throw sl::Error{"can't write " + viewer::to_utf8(output) + ": " + cause +
                  "; choose another name"};
}

void check_against_inputs(const std::vector<fs::path>& outputs,
                          const std::vector<fs::path>& inputs) {
  // Only files of one size can be the same, which saves trying thousands of frames on each texture.
  std::error_code error;
  std::map<std::uintmax_t, std::vector<fs::path>> inputs_by_size;
  for (const fs::path& input : inputs) inputs_by_size[fs::file_size(input, error)].push_back(input);
  for (const fs::path& output : outputs) {
    for (const fs::path& input : inputs_by_size[fs::file_size(output, error)]) {
      if (fs::equivalent(output, input, error))
        refuse(output, "that would overwrite the input " + viewer::to_utf8(input));
    }
  }
}

/// Where a picture will be, whether or not it exists yet. Empty if that can't be told.
fs::path destination_of(fs::path output) {
  std::error_code error;
  // weakly_canonical doesn't follow a link to a file that is not there yet.
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && fs::is_symlink(output, error); ++links)
    output = output.parent_path() / fs::read_symlink(output, error);
  return fs::weakly_canonical(fs::absolute(output), error);
}

void check_difference(const fs::path& difference, const std::vector<fs::path>& pictures) {
  const fs::path destination = destination_of(difference);
  std::error_code error;
  // A pipe or a device takes one picture after another, and loses neither.
  if (destination.empty() || fs::is_other(difference, error)) return;
  for (const fs::path& picture : pictures) {
    if (destination_of(picture) == destination)
      refuse(difference, "--output and --difference both name it");
  }
}

}  // namespace

void check_outputs(const Options& options, const sl::Model& model) {
  std::vector<fs::path> inputs = model.files().found;
  std::vector<fs::path> outputs = rendered_pictures(options);
  const CompareOptions& compare = options.compare;
  if (!compare.picture.empty()) {
    inputs.push_back(compare.picture);
    if (!compare.difference.empty()) {
      check_difference(compare.difference, outputs);
      outputs.push_back(compare.difference);
    }
  }
  check_against_inputs(outputs, inputs);
}

}  // namespace command
