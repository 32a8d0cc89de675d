// Scanlight against Mesa's llvmpipe: the same scenes, lights and cameras, in alternating rounds.

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <map>
#include <scanlight/io.hpp>

#include "features.hpp"
#include "peer.hpp"
#include "scaling.hpp"
#include "soak.hpp"
#include "timing.hpp"

namespace bench {
namespace {

struct Options {
  std::vector<std::filesystem::path> models, buildings;
  std::vector<std::string> only;
  std::filesystem::path pictures, soak;
  sl::RendererOptions renderer;
  int rounds = 7;
  bool alone = false;
  bool scaling = false;
  bool features = false;
};

struct Likeness {
  double within_two_levels = 1;
  double psnr = 99;
};

/// The worst of three views.
Likeness compare(const Shot& shot, Subject& subject, Peer& peer) {
  Likeness worst;
  for (const float share : {0.75f, 0.375f, 0.0f}) {
    subject.render(shot.camera_at(share));
    peer.render(shot.camera_at(share));
    const sl::Framebuffer theirs = peer.read_pixels();
    double close = 0, squared_error = 1;
    for (std::size_t i = 0; i < theirs.pixels().size(); ++i) {
      int largest = 0;
      for (const int shift : {0, 8, 16}) {
        const int difference = static_cast<int>(theirs.pixels()[i] >> shift & 255) -
                               static_cast<int>(subject.frame().pixels()[i] >> shift & 255);
        largest = std::max(largest, std::abs(difference));
        squared_error += difference * difference;
      }
      close += largest <= 2 ? 1 : 0;
    }
    const auto count = static_cast<double>(theirs.pixels().size());
    worst = {std::min(worst.within_two_levels, close / count),
             std::min(worst.psnr, 10 * std::log10(255.0 * 255 * 3 * count / squared_error))};
  }
  return worst;
}

/// Mip levels, the ends of lines and the order of blending are each renderer's own affair.
bool same_picture(const sl::Scene& scene, Likeness likeness) {
  const auto any = [&](const auto& test) {
    return std::any_of(scene.objects.begin(), scene.objects.end(), test);
  };
  if (scene.shading == sl::Shading::wireframe) return likeness.within_two_levels >= 0.97;
  if (any([](const sl::Object& object) { return object.material.opacity < 1; }))
    return likeness.psnr >= 26;
  if (any([](const sl::Object& object) { return bool{object.material.diffuse_map}; }))
    return likeness.psnr >= 32;
  return likeness.within_two_levels >= 0.998;
}

double time_peer(const Shot& shot, Peer& peer) {
  return time_round(shot, [&](const sl::Camera& camera) { peer.render(camera); });
}

/// The peer gets whichever way is quicker for it.
bool instancing_helps(const Shot& shot, glm::ivec2 size) {
  if (shot.scene.objects.size() < 500) return false;
  const auto time = [&](bool instanced) {
    Peer peer{shot.scene, size, instanced};
    return time_peer(shot, peer);
  };
  return time(true) < time(false);
}

/// Prints the rest of a row. Returns the ratio, or 0 if the pictures differ.
double race(const Options& options, const Shot& shot, glm::ivec2 size, const std::string& label) {
  Subject subject{shot, size, options.renderer};
  std::printf(" %llu |",
              static_cast<unsigned long long>(subject.render(shot.camera_at(0)).triangles));
  std::vector<double> ours, theirs, ratios;
  if (options.alone) {
    for (int round = 0; round < options.rounds; ++round) ours.push_back(subject.time(shot));
    std::printf(" %.3f | best %.3f | | |\n", median(ours),
                *std::min_element(ours.begin(), ours.end()));
    return 1;
  }

  Peer peer{shot.scene, size, instancing_helps(shot, size)};
  const Likeness likeness = compare(shot, subject, peer);
  if (!options.pictures.empty()) {
    sl::save_image(subject.frame(), options.pictures / (label + " scanlight.png"));
    sl::save_image(peer.read_pixels(), options.pictures / (label + " llvmpipe.png"));
  }
  const bool same = same_picture(shot.scene, likeness);
  for (int round = 0; same && round < options.rounds; ++round) {
    ours.push_back(subject.time(shot));
    theirs.push_back(time_peer(shot, peer));
    ratios.push_back(theirs.back() / ours.back());
  }
  if (same) {
    std::printf(" %.2f | %.1f | %.1fx |", median(ours), median(theirs), median(ratios));
  } else {
    std::printf(" | | the pictures differ |");
  }
  std::printf(" %.2f%%, %.0f dB |\n", 100 * likeness.within_two_levels, likeness.psnr);
  return same ? median(ratios) : 0;
}

bool is_wanted(const Options& options, const std::string& label) {
  return options.only.empty() ||
         std::any_of(options.only.begin(), options.only.end(), [&](const std::string& part) {
           return label.find(part) != std::string::npos;
         });
}

int run(const Options& options) {
  const sl::RendererOptions chosen = sl::Renderer{options.renderer}.options();
  std::printf("Scanlight on %s with %d threads, against %s\n\n",
              std::string{sl::name_of(chosen.target)}.c_str(), chosen.threads,
              options.alone ? "nothing" : Peer::version().c_str());
  std::printf(
      "| scene | size | mode | triangles | Scanlight ms | llvmpipe ms | ratio | within 2 levels, "
      "PSNR |\n|---|---|---|--:|--:|--:|--:|--:|\n");

  std::map<std::string, std::vector<double>> ratios;
  for (const Case& entry : make_cases(options.models, options.buildings)) {
    std::optional<Shot> shot;
    for (const sl::Shading mode : entry.modes) {
      const char* mode_name = mode_names[static_cast<std::size_t>(mode)];
      const std::string label = entry.name + " " + mode_name + " " + std::to_string(entry.size.y);
      if (!is_wanted(options, entry.group + " " + label)) continue;
      if (!shot) shot = entry.make();
      shot->scene.shading = mode;
      std::printf("| %s | %dx%d | %s |", entry.name.c_str(), entry.size.x, entry.size.y, mode_name);
      ratios[entry.group].push_back(race(options, *shot, entry.size, label));
      std::fflush(stdout);
    }
  }
  if (options.alone) return 0;

  int status = 0;
  std::printf("\n| group | geometric mean | lowest |\n|---|--:|--:|\n");
  for (const auto& [group, values] : ratios) {
    double mean = 1;
    for (const double value : values)
      mean *= std::pow(value, 1 / static_cast<double>(values.size()));
    std::printf("| %s | %.1fx | %.1fx |\n", group.c_str(), mean,
                *std::min_element(values.begin(), values.end()));
    if (mean == 0) status = 1;
  }
  return status;
}

int parse_and_run(int argc, char** argv) {
  Options options;
  std::map<std::string, sl::CpuTarget> targets;
  for (const sl::CpuTarget target : sl::supported_targets())
    targets.emplace(sl::name_of(target), target);

  CLI::App app{"Times Scanlight beside Mesa's llvmpipe."};
  app.add_option("MODEL", options.models, "More models to turn")->check(CLI::ExistingFile);
  app.add_option("--inside", options.buildings, "A building to walk through, such as Sponza")
      ->check(CLI::ExistingFile)
      ->allow_extra_args(false);
  app.add_option("--only", options.only,
                 "Only rows whose group, scene, mode and height hold this text")
      ->allow_extra_args(false);
  app.add_option("--rounds", options.rounds, "How many times to alternate")
      ->check(CLI::PositiveNumber);
  app.add_option("--cpu", options.renderer.target, "Force Scanlight's instruction set")
      ->transform(CLI::CheckedTransformer{targets}.description(""));
  app.add_option("--threads", options.renderer.threads, "For Scanlight");
  app.add_option("--pictures", options.pictures, "Save both sides' pictures in this folder")
      ->check(CLI::ExistingDirectory);
  app.add_flag("--alone", options.alone, "Leave the peer out, as when profiling");
  app.add_flag("--scaling", options.scaling,
               "Instead, measure threads, growth, memory and loading");
  app.add_flag("--features", options.features, "Instead, measure what each game feature costs");
  app.add_option("--soak", options.soak, "Instead, watch memory over 100,000 frames of this model")
      ->check(CLI::ExistingFile);
  CLI11_PARSE(app, argc, argv);
  if (!options.scaling && !options.features && options.soak.empty()) return run(options);
  if (!options.soak.empty()) report_soak(options.soak);
  if (options.scaling) report_scaling(options.models, options.buildings);
  if (options.features) report_features();
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::parse_and_run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
  }
}
