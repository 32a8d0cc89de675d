// Times one of the benchmark's rows on one thread, the same way natively and in a browser.
// browser.js sets the two side by side. Usage: scanlight_rows TARGET ROW [BUILDING...]
// It prints the row's name and its milliseconds, or nothing after the last row.

#include <cstdio>

#include "timing.hpp"

namespace {

namespace sl = scanlight;

void time_row(const bench::Case& entry, sl::Shading mode, sl::CpuTarget target) {
  bench::Shot shot = entry.make();
  shot.scene.shading = mode;
  bench::Subject subject{shot, entry.size, {.threads = 1, .target = target}};
  // The best of three, by which time a browser has compiled the busy code its slower, better way.
  const double time = std::min({subject.time(shot), subject.time(shot), subject.time(shot)});
  std::printf("%s | %dx%d | %s\t%f\n", entry.name.c_str(), entry.size.x, entry.size.y,
              bench::mode_names[static_cast<std::size_t>(mode)], time);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only browser.js runs it
int main(int argc, char** argv) {
  const std::vector<sl::CpuTarget> targets = sl::supported_targets();
  const auto target = std::ranges::find(targets, std::string_view{argc > 2 ? argv[1] : ""},
                                        [](sl::CpuTarget each) { return name_of(each); });
  if (target == targets.end()) return 2;
  int row = std::stoi(argv[2]);
  for (const bench::Case& entry : bench::make_cases({}, {argv + 3, argv + argc})) {
    for (const sl::Shading mode : entry.modes) {
      if (row-- == 0) time_row(entry, mode, *target);
    }
  }
  return 0;
}
