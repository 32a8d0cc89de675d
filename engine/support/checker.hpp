#pragma once

#include <glm/glm.hpp>
#include <limits>
#include <string_view>

namespace scanlight {

inline constexpr double largest = std::numeric_limits<float>::max();

/// Far brighter than anyone needs, and dim enough that sums of products can't overflow.
inline constexpr double brightest = 1e12;

/// Checks the fields of one thing, such as objects[3].material. Its name is put together only if a
/// check fails, as every object is checked in every frame.
class Checker {
 public:
  static constexpr std::size_t no_index = -1;

  explicit Checker(std::string_view owner, std::size_t index = no_index, std::string_view part = "")
      : owner_{owner}, index_{index}, part_{part} {}

  void range(std::string_view field, double value, double low, double high) const {
    if (!(value >= low && value <= high)) refuse_range(field, value, low, high);
  }

  template <glm::length_t N>
  void range(std::string_view field, glm::vec<N, float> value, double low, double high) const {
    for (glm::length_t i = 0; i < N; ++i) range(field, value[i], low, high);
  }

  template <class Value>
  void finite(std::string_view field, Value value) const {
    range(field, value, -largest, largest);
  }

  [[noreturn]] void refuse(std::string_view field, std::string_view complaint) const;

 private:
  [[noreturn]] void refuse_range(std::string_view field, double value, double low,
                                 double high) const;

  std::string_view owner_;
  std::size_t index_;
  std::string_view part_;
};

}  // namespace scanlight
