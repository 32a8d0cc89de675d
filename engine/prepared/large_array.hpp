#pragma once

#include <cstddef>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace scanlight {

/// Uninitialised ints, in huge pages where the system gives them on request. With ordinary pages
/// each row of a large texture is a page of its own, and finding it costs as much as reading it.
class LargeArray {
 public:
  LargeArray() = default;
  explicit LargeArray(std::size_t count) : size_{count} {
    const std::size_t bytes = count * sizeof(int);
    const std::align_val_t alignment{bytes >= huge_page ? huge_page : 64};
    values_ = {static_cast<int*>(::operator new(bytes, alignment)), Free{alignment}};
#ifdef __linux__
    if (bytes >= huge_page) madvise(values_.get(), bytes, MADV_HUGEPAGE);
#endif
  }

  [[nodiscard]] int* data() const { return values_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t huge_page = std::size_t{2} << 20;

  struct Free {
    std::align_val_t alignment;
    void operator()(int* values) const { ::operator delete(values, alignment); }
  };
  std::unique_ptr<int, Free> values_{nullptr, Free{}};
  std::size_t size_ = 0;
};

}  // namespace scanlight
