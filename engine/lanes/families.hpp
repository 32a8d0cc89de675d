#pragma once

#include <scanlight/cpu_target.hpp>

namespace scanlight {

/// Whether a target rounds `mul_add` once, and not after each of its two steps. That parts the
/// targets into two families, each of which gives the same bytes.
constexpr bool fuses(CpuTarget target) {
  return target == CpuTarget::avx512 || target == CpuTarget::avx2 || target == CpuTarget::neon;
}

}  // namespace scanlight
