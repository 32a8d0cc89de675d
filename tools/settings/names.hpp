#pragma once

// What the command line and the overlay call each choice.

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "settings/settings.hpp"

namespace viewer {

template <class Value, std::size_t Count>
using Names = std::array<std::pair<const char*, Value>, Count>;

inline constexpr Names<sl::Shading, 4> shading_names{{{"wireframe", sl::Shading::wireframe},
                                                      {"flat", sl::Shading::flat},
                                                      {"gouraud", sl::Shading::gouraud},
                                                      {"phong", sl::Shading::phong}}};
inline constexpr Names<sl::Highlight, 2> highlight_names{
    {{"halfway", sl::Highlight::halfway}, {"reflection", sl::Highlight::reflection}}};
inline constexpr Names<bool, 2> cull_names{{{"back", false}, {"none", true}}};
inline constexpr Names<sl::Filter, 4> filter_names{{{"nearest", sl::Filter::nearest},
                                                    {"bilinear", sl::Filter::bilinear},
                                                    {"trilinear", sl::Filter::trilinear},
                                                    {"nearest-mip", sl::Filter::nearest_mip}}};
inline constexpr Names<sl::UpAxis, 6> up_names{{{"x", sl::UpAxis::x},
                                                {"y", sl::UpAxis::y},
                                                {"z", sl::UpAxis::z},
                                                {"-x", sl::UpAxis::minus_x},
                                                {"-y", sl::UpAxis::minus_y},
                                                {"-z", sl::UpAxis::minus_z}}};
inline constexpr Names<sl::Normals, 3> normals_names{{{"file", sl::Normals::given},
                                                      {"angle", sl::Normals::angle_weighted},
                                                      {"equal", sl::Normals::equal_weighted}}};
inline constexpr Names<sl::Inspect, 6> inspect_names{{{"color", sl::Inspect::color},
                                                      {"depth", sl::Inspect::depth},
                                                      {"normals", sl::Inspect::normals},
                                                      {"facing", sl::Inspect::facing},
                                                      {"overdraw", sl::Inspect::overdraw},
                                                      {"mip", sl::Inspect::mip_level}}};
inline constexpr Names<Term, 4> term_names{{{"all", Term::all},
                                            {"ambient", Term::ambient},
                                            {"diffuse", Term::diffuse},
                                            {"specular", Term::specular}}};
inline constexpr Names<sl::NormalsOf, 2> normal_line_names{
    {{"face", sl::NormalsOf::polygons}, {"vertex", sl::NormalsOf::vertices}}};
inline constexpr Names<sl::HiddenSurfaces, 3> hidden_surface_names{
    {{"z-buffer", sl::HiddenSurfaces::z_buffer},
     {"painter", sl::HiddenSurfaces::painter},
     {"none", sl::HiddenSurfaces::none}}};

template <class Value, std::size_t Count>
std::size_t place_in(const Names<Value, Count>& names, Value value) {
  return std::find_if(names.begin(), names.end(),
                      [&](const auto& entry) { return entry.second == value; }) -
         names.begin();
}

template <class Value, std::size_t Count>
std::string name_in(const Names<Value, Count>& names, Value value) {
  return names.at(place_in(names, value)).first;
}

/// Moves on to the next choice, and after the last back to the first.
template <class Value, std::size_t Count>
void cycle(const Names<Value, Count>& names, Value& value) {
  value = names[(place_in(names, value) + 1) % Count].second;
}

/// Being unset is one of the choices.
template <class Value, std::size_t Count>
void cycle(const Names<Value, Count>& names, std::optional<Value>& value) {
  const std::size_t next = value ? place_in(names, *value) + 1 : 0;
  value = next < Count ? std::optional{names[next].second} : std::nullopt;
}

}  // namespace viewer
