#pragma once

#include <cstddef>

namespace bench {

/// How often operator new has been called.
[[nodiscard]] std::size_t allocation_count();

/// What the program holds of the heap.
[[nodiscard]] double heap_megabytes();

}  // namespace bench
