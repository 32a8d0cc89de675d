#include "gui.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace viewer {
namespace {

namespace sl = scanlight;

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

Gui::Gui() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
}

Gui::~Gui() { ImGui::DestroyContext(); }

void Gui::set_scale(float scale) {
  scale_ = scale;
  ImGuiStyle& style = ImGui::GetStyle();
  style = {};
  style.FrameRounding = 3;
  style.ScaleAllSizes(scale);

  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  ImFontConfig font;
  font.SizePixels = 13 * scale;
  font.OversampleH = font.OversampleV = 1;
  font.PixelSnapH = true;
  fonts.AddFontDefault(&font);
  unsigned char* bytes = nullptr;
  int width = 0, height = 0;
  fonts.GetTexDataAsRGBA32(&bytes, &width, &height);
  // It is white, so red and blue may swap.
  std::vector<sl::Pixel> texels(static_cast<std::size_t>(width) * height);
  std::memcpy(texels.data(), bytes, texels.size() * sizeof(sl::Pixel));
  font_ = {width, height, texels, {.filter = sl::Filter::bilinear}};
}

void Gui::begin_layout(const sl::Window& window) {
  // The font is made of pixels, and is sharp only at whole multiples of its size.
  const float scale = std::max(std::round(window.pixel_density()), 1.0f);
  if (scale != scale_) set_scale(scale);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(window.size().x), static_cast<float>(window.size().y)};
  io.DeltaTime = std::max(window.frame_seconds(), 0.016f);
  io.MousePos = {window.mouse_position().x, window.mouse_position().y};
  io.MouseDown[0] = window.held(sl::MouseButton::left);
  io.MouseWheel = window.wheel();
  ImGui::NewFrame();
}

void Gui::end_layout() { ImGui::Render(); }
bool Gui::wants_mouse() { return ImGui::GetIO().WantCaptureMouse; }

void Gui::draw(sl::FrameView frame) {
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
      renderer_.render(scene, part);
    }
  }
}

}  // namespace viewer
