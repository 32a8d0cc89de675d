#include <hwy/targets.h>

#include <scanlight/cpu_target.hpp>

namespace scanlight {

std::vector<CpuTarget> supported_targets() {
  std::vector<CpuTarget> targets;
  [[maybe_unused]] const auto add_if_present = [&](std::int64_t highway_bit, CpuTarget target) {
    if ((hwy::SupportedTargets() & highway_bit) != 0) targets.push_back(target);
  };
#ifdef SCANLIGHT_HAS_AVX512
  add_if_present(HWY_AVX3, CpuTarget::avx512);
#endif
#ifdef SCANLIGHT_HAS_AVX2
  add_if_present(HWY_AVX2, CpuTarget::avx2);
#endif
#ifdef SCANLIGHT_HAS_SSE4
  add_if_present(HWY_SSE4, CpuTarget::sse4);
#endif
#ifdef SCANLIGHT_HAS_NEON
  add_if_present(HWY_NEON, CpuTarget::neon);
#endif
#ifdef SCANLIGHT_HAS_WASM
  targets.push_back(CpuTarget::wasm);  // a browser that lacks it doesn't start the program at all
#endif
  targets.push_back(CpuTarget::scalar);
  return targets;
}

std::string_view name_of(CpuTarget target) {
  switch (target) {
    case CpuTarget::avx512: return "avx512";
    case CpuTarget::avx2: return "avx2";
    case CpuTarget::sse4: return "sse4";
    case CpuTarget::neon: return "neon";
    case CpuTarget::wasm: return "wasm";
    case CpuTarget::scalar: return "scalar";
    case CpuTarget::best: break;
  }
  return "best";
}

}  // namespace scanlight
