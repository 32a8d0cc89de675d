#pragma once

#include <cstddef>
#include <new>

namespace scanlight {

/// An allocator whose memory starts on a cache line, so that no SIMD store straddles two.
template <class T>
struct CacheAligned {
  using value_type = T;

  CacheAligned() = default;
  template <class Other>
  explicit CacheAligned(CacheAligned<Other> /*other*/) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), std::align_val_t{64}));
  }
  void deallocate(T* memory, std::size_t /*count*/) {
    ::operator delete(memory, std::align_val_t{64});
  }
  bool operator==(const CacheAligned&) const = default;
};

}  // namespace scanlight
