#include <scanlight/cpu_target.hpp>

#include "lanes/operations.hpp"

namespace test {

std::vector<Target> targets() {
  using scanlight::CpuTarget;
  std::vector<Target> found;
  for (const CpuTarget target : scanlight::supported_targets()) {
    Operations& operations =
        found.emplace_back(Target{std::string{name_of(target)}, {}}).operations;
#ifdef SCANLIGHT_HAS_AVX512
    if (target == CpuTarget::avx512) operations = scanlight::avx512::operations();
#endif
#ifdef SCANLIGHT_HAS_AVX2
    if (target == CpuTarget::avx2) operations = scanlight::avx2::operations();
#endif
#ifdef SCANLIGHT_HAS_SSE4
    if (target == CpuTarget::sse4) operations = scanlight::sse4::operations();
#endif
#ifdef SCANLIGHT_HAS_NEON
    if (target == CpuTarget::neon) operations = scanlight::neon::operations();
#endif
#ifdef SCANLIGHT_HAS_WASM
    if (target == CpuTarget::wasm) operations = scanlight::wasm::operations();
#endif
    if (target == CpuTarget::scalar) operations = scanlight::plain::operations();
  }
  return found;
}

}  // namespace test
