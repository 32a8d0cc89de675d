#pragma once

#include <scanlight/scanlight.hpp>
#include <string>

#include "support/random.hpp"

namespace test {

/// Holds the two drivers to their promises on a random scene, however senseless.
class BothDrivers {
 public:
  explicit BothDrivers(scanlight::CpuTarget target)
      : stepwise_{{.driver = scanlight::Driver::stepwise, .target = target}},
        tiled_{{.threads = 2, .target = target}} {}

  /// Empty unless they disagree, write outside the frame, or refuse without naming a field.
  [[nodiscard]] std::string fault_in(Random& random);

  [[nodiscard]] int scenes_drawn() const { return scenes_drawn_; }

 private:
  scanlight::Renderer stepwise_, tiled_;
  int scenes_drawn_ = 0;
};

}  // namespace test
