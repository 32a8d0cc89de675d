#include "panel.hpp"

#include <imgui.h>

#include <algorithm>

#include "settings/names.hpp"

namespace viewer {
namespace {

constexpr ImGuiSliderFlags clamped = ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoInput;

bool edit_color(const char* label, sl::Color& color) {
  return ImGui::ColorEdit3(label, &color.r, ImGuiColorEditFlags_NoInputs);
}

bool edit_light(sl::Light& light, float scene_size) {
  int type = static_cast<int>(light.type);
  bool changed = ImGui::Combo("type", &type, "directional\0point\0spot\0");
  light.type = static_cast<sl::LightType>(type);
  changed |= edit_color("colour", light.color);
  changed |= ImGui::Checkbox("follows the camera", &light.follows_camera);
  if (light.type != sl::LightType::point)
    changed |= ImGui::SliderFloat3("direction", &light.direction.x, -1, 1, "%.2f", clamped);
  if (light.direction == glm::vec3{0}) light.direction = {0, -1, 0};
  if (light.type == sl::LightType::directional) return changed;

  changed |= ImGui::DragFloat3("position", &light.position.x, scene_size / 200, 0, 0, "%.3g",
                               ImGuiSliderFlags_NoInput);
  changed |= ImGui::SliderFloat("constant", &light.attenuation.constant, 0.01f, 2, "%.2f", clamped);
  changed |=
      ImGui::SliderFloat("linear", &light.attenuation.linear, 0, 4 / scene_size, "%.3g", clamped);
  changed |= ImGui::SliderFloat("quadratic", &light.attenuation.quadratic, 0,
                                8 / (scene_size * scene_size), "%.3g", clamped);
  if (light.attenuation.linear + light.attenuation.quadratic == 0)
    light.attenuation.constant = std::max(light.attenuation.constant, 0.01f);
  if (light.type == sl::LightType::point) return changed;

  changed |= ImGui::SliderFloat("half-angle", &light.angle_degrees, 1, 90, "%.0f", clamped);
  return ImGui::SliderFloat("soft edge", &light.soft_edge_degrees, 0, 45, "%.0f", clamped) ||
         changed;
}

bool edit_lights(std::vector<sl::Light>& lights, const sl::Camera& camera, int& selected) {
  for (int i = 0; i < std::ssize(lights); ++i) {
    if (i % 6 != 0) ImGui::SameLine();
    ImGui::RadioButton(std::to_string(i).c_str(), &selected, i);
  }
  const bool changed = ImGui::Button("Add a light");
  if (changed) {
    selected = static_cast<int>(lights.size());
    const glm::vec3 sight = camera.target - camera.position;
    const float distance = std::max(glm::length(sight), 1e-20f);
    lights.push_back({.type = sl::LightType::point,
                      .position = camera.position + sight / 2.0f + glm::vec3{0, distance / 3, 0},
                      .direction = sight / (2 * distance) - glm::vec3{0, 1.0f / 3, 0},
                      .color = sl::Color{0.5f}});
  }
  if (lights.empty()) return changed;
  selected = std::min(selected, static_cast<int>(lights.size()) - 1);
  ImGui::SameLine();
  if (ImGui::Button("Remove")) {
    lights.erase(lights.begin() + selected);
    return true;
  }
  return edit_light(lights[selected],
                    std::max(glm::distance(camera.position, camera.target), 1e-10f)) ||
         changed;
}

/// A checkbox that turns an override on, and beside it the override's own control.
template <class Value, class Edit>
bool edit_override(const char* label, std::optional<Value>& value, Value initial,
                   const Edit& edit) {
  ImGui::PushID(label);
  bool on = value.has_value();
  bool changed = ImGui::Checkbox(label, &on);
  value = on ? std::optional{value.value_or(initial)} : std::nullopt;
  if (value) {
    ImGui::SameLine(ImGui::GetFontSize() * 8);
    changed |= edit(*value);
  }
  ImGui::PopID();
  return changed;
}

bool edit_filter(sl::Filter& filter) {
  ImGui::SetNextItemWidth(-1);  // to the panel's edge
  if (!ImGui::BeginCombo("##value", name_in(filter_names, filter).c_str())) return false;
  const sl::Filter before = filter;
  for (const auto& [name, choice] : filter_names) {
    if (ImGui::Selectable(name, choice == before)) filter = choice;
  }
  ImGui::EndCombo();
  return filter != before;
}

bool edit_material(MaterialSettings& material) {
  const sl::Material usual;
  const auto color = [](sl::Color& value) { return edit_color("##value", value); };
  bool changed = edit_override("diffuse", material.diffuse, usual.diffuse, color);
  changed |= edit_override("specular", material.specular, usual.specular, color);
  changed |= edit_override("shininess", material.shininess, usual.shininess, [](float& value) {
    return ImGui::SliderFloat("##value", &value, 1, 500, "%.0f",
                              clamped | ImGuiSliderFlags_Logarithmic);
  });
  changed |= edit_override("opacity", material.opacity, 0.5f, [](float& value) {
    return ImGui::SliderFloat("##value", &value, 0, 1, "%.2f", clamped);
  });
  return edit_override("filter", material.filter, sl::Filter::nearest, edit_filter) || changed;
}

}  // namespace

bool lay_out_panel(Settings& settings, const sl::Camera& camera, int& selected_light, float top) {
  const float unit = ImGui::GetFontSize(), room = ImGui::GetIO().DisplaySize.x;
  ImGui::SetNextWindowPos({room - unit / 2, top + unit / 2}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({std::min(23 * unit, room - unit), 0});
  ImGui::Begin("Lights and material", nullptr,
               ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
  bool changed = edit_color("ambient light", settings.scene.ambient);
  std::vector<sl::Light> lights = lights_of(settings);
  if (edit_lights(lights, camera, selected_light)) {
    settings.scene.lights = lights;
    changed = settings.own_lights = true;
  }
  ImGui::TextUnformatted("Shift and drag moves this light.");
  ImGui::Separator();
  ImGui::TextUnformatted("Override every material:");
  changed |= edit_material(settings.material);
  ImGui::End();
  return changed;
}

}  // namespace viewer
