#pragma once

#include <string_view>
#include <vector>

namespace scanlight {

/// An instruction set. AVX-512, AVX2 and NEON fuse multiply-adds and give the same bytes as each
/// other; SSE4, WebAssembly's SIMD and scalar don't, and give the same bytes as each other.
enum class CpuTarget { best, avx512, avx2, sse4, neon, scalar, wasm };

/// The targets that this build has and this CPU runs, best first. The last is `scalar`.
[[nodiscard]] std::vector<CpuTarget> supported_targets();

/// The enumerator's own name, such as "avx2".
[[nodiscard]] std::string_view name_of(CpuTarget target);

}  // namespace scanlight
