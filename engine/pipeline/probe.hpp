#pragma once

// A way to look over the stages' shoulders. Each `watch` call reports a step to the view's probe,
// if it has one. In SIMD lanes the calls compile to nothing.

#include <glm/glm.hpp>

#include "pipeline/vec3.hpp"
#include "pipeline/view.hpp"

namespace scanlight {

struct Map;

class Probe {
 public:
  Probe() = default;
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  virtual ~Probe() = default;

  virtual void lighting_starts(glm::vec3 /*position*/, glm::vec3 /*normal*/, glm::vec3 /*to_eye*/) {
  }
  virtual void light_arrives(const ViewLight& /*light*/, glm::vec3 /*to_light*/, float /*falloff*/,
                             float /*n_dot_l*/) {}
  virtual void light_mirrors(glm::vec3 /*halfway_or_reflection*/, float /*cosine*/) {}
  virtual void light_gleams(float /*highlight*/) {}
  virtual void lighting_ends(glm::vec3 /*body*/, glm::vec3 /*highlight*/) {}
  virtual void sampled(const Map& /*map*/, float /*u*/, float /*v*/, float /*mip_level*/,
                       glm::vec4 /*value*/) {}
};

}  // namespace scanlight

SCANLIGHT_BEGIN_TARGET

inline glm::vec4 to_glm(const Rgba<float>& value) { return {to_glm(value.color), value.alpha}; }

template <class Step, class... Values>
SCANLIGHT_INLINE void watch([[maybe_unused]] const View& view, [[maybe_unused]] Step step,
                            [[maybe_unused]] const Values&... values) {
#ifndef SCANLIGHT_WIDE
  const auto for_probe = [](const auto& value) -> decltype(auto) {
    if constexpr (requires { to_glm(value); }) {
      return to_glm(value);
    } else {
      return value;
    }
  };
  if (view.probe != nullptr) (view.probe->*step)(for_probe(values)...);
#endif
}

SCANLIGHT_END_TARGET
