#include "panel.hpp"

#include <imgui.h>

#include <algorithm>
#include <cstring>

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

/// One draw command's triangles, relative to its clipping rectangle.
sl::Mesh mesh_of(const ImDrawList& list, const ImDrawCmd& command, glm::vec2 origin) {
  sl::MeshData data;
  for (const ImDrawIdx index :
       std::span{list.IdxBuffer.Data + command.IdxOffset, command.ElemCount}) {
    const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset + index];
    const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
    data.positions.emplace_back(vertex.pos.x - origin.x, origin.y - vertex.pos.y, 0);
    data.uvs.emplace_back(vertex.uv.x, vertex.uv.y);
    data.colors.emplace_back(color.x, color.y, color.z, color.w);
    data.normals.emplace_back(0, 0, 1);
  }
  return sl::Mesh{std::move(data), {.make_tangents = false, .per_frame = true}};
}

}  // namespace

Panel::Panel() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  unsigned char* bytes = nullptr;
  int width = 0, height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&bytes, &width, &height);
  std::vector<sl::Pixel> texels(static_cast<std::size_t>(width) * height);
  std::memcpy(texels.data(), bytes,
              texels.size() * sizeof(sl::Pixel));  // it is white, so red and blue may swap
  font_ = {width, height, texels, {.filter = sl::Filter::bilinear}};
}

Panel::~Panel() { ImGui::DestroyContext(); }

bool Panel::update(sl::Window& window, Settings& settings, const sl::Camera& camera,
                   int& selected_light) {
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(window.frame().width),
                    static_cast<float>(window.frame().height)};
  io.DeltaTime = std::max(window.frame_seconds(), 0.016f);
  io.FontGlobalScale = window.pixel_density();
  io.MousePos = {window.mouse_position().x, window.mouse_position().y};
  io.MouseDown[0] = window.held(sl::MouseButton::left);
  io.MouseWheel = window.wheel();

  ImGui::NewFrame();
  ImGui::SetNextWindowPos({io.DisplaySize.x - 8, 8}, ImGuiCond_Always, {1, 0});
  ImGui::SetNextWindowSize({300 * window.pixel_density(), 0});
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
  ImGui::Render();
  wants_mouse_ = io.WantCaptureMouse;
  return changed;
}

void Panel::draw(sl::Renderer& renderer, sl::FrameView frame) const {
  const ImDrawData& data = *ImGui::GetDrawData();
  const sl::Material material{.diffuse = sl::Color{1},
                              .unlit = true,
                              .two_sided = true,
                              .alpha_mode = sl::AlphaMode::blend,
                              .diffuse_map = font_};
  for (int i = 0; i < data.CmdListsCount; ++i) {
    for (const ImDrawCmd& command : data.CmdLists[i]->CmdBuffer) {
      const glm::ivec2 corner = glm::max(glm::ivec2{command.ClipRect.x, command.ClipRect.y}, 0);
      const glm::ivec2 size = glm::ivec2{command.ClipRect.z, command.ClipRect.w} - corner;
      const sl::FrameView part = sl::subframe(frame, {corner.x, corner.y, size.x, size.y});
      if (part.width == 0) continue;
      sl::Scene scene{.camera = sl::screen_camera(part.width, part.height),
                      .draw_over_frame = true};
      scene.add(mesh_of(*data.CmdLists[i], command, corner), material);
      renderer.render(scene, part);
    }
  }
}

}  // namespace viewer
