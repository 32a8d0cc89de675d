#include "support/validation.hpp"

#include <limits>
#include <scanlight/error.hpp>
#include <scanlight/frame.hpp>
#include <sstream>

#include "support/checker.hpp"

namespace scanlight {
namespace {

void validate(const Camera& camera) {
  const Checker check{"camera"};
  check.finite(".position", camera.position);
  check.finite(".target", camera.target);
  check.finite(".up", camera.up);
  check.range(".ortho_height", camera.ortho_height, camera.ortho_height == 0 ? 0 : 1e-30, largest);
  const bool perspective = camera.ortho_height == 0;
  if (perspective) check.range(".fov_degrees", camera.fov_degrees, 1e-6, 179.99);
  check.range(".near_plane", camera.near_plane, perspective ? 1e-30 : -largest, largest);
  check.range(".far_plane", camera.far_plane, camera.near_plane,
              std::numeric_limits<double>::infinity());
}

void validate(const Light& light, std::size_t index) {
  const Checker check{"lights", index};
  check.finite(".position", light.position);
  check.finite(".direction", light.direction);
  check.range(".color", light.color, 0, brightest);
  check.range(".angle_degrees", light.angle_degrees, 0, 180);
  check.range(".soft_edge_degrees", light.soft_edge_degrees, 0, 180);
  check.range(".range", light.range, light.range == 0 ? 0 : 1e-15, largest);
  check.range(".shadow_map_size", light.shadow_map_size, 16, 8192);
  check.range(".shadow_distance", light.shadow_distance, 0, largest);
  if (light.casts_shadows && light.type == LightType::point)
    check.refuse(".casts_shadows", "is for directional and spot lights; a point light can't");
  const glm::vec3 fade{light.attenuation.constant, light.attenuation.linear,
                       light.attenuation.quadratic};
  check.range(".attenuation", fade, 0, largest);
  if (fade == glm::vec3{0}) check.refuse(".attenuation", "is 0, 0, 0; for no fading use 1, 0, 0");
  if (light.type != LightType::point && light.direction == glm::vec3{0}) {
    check.refuse(".direction", "is 0, 0, 0; give the way the light travels");
  }
}

}  // namespace

void Checker::refuse(std::string_view field, std::string_view complaint) const {
  std::ostringstream message;
  message << owner_;
  if (index_ != no_index) message << '[' << index_ << ']';
  message << part_ << field << ' ' << complaint;
  throw Error{message.str()};
}

void Checker::refuse_range(std::string_view field, double value, double low, double high) const {
  std::ostringstream complaint;
  complaint << "is " << value << "; it must be ";
  if (low == -largest) {
    complaint << "finite";
  } else if (high >= largest) {
    complaint << "at least " << low << (high == largest ? ", and finite" : "");
  } else {
    complaint << "from " << low << " to " << high;
  }
  refuse(field, complaint.str());
}

std::string printable(std::string_view text) {
  std::string result{text};
  for (std::size_t i = 0; i < result.size(); ++i) {
    const auto byte = static_cast<unsigned char>(result[i]);
    const bool c1_control = byte == 0xC2 && static_cast<unsigned char>(result[i + 1]) < 0xA0;
    if (byte < ' ' || byte == 0x7F || c1_control) result.replace(i, c1_control ? 2 : 1, "?");
  }
  return result;
}

void require_range(std::string_view field, double value, double low, double high) {
  Checker{""}.range(field, value, low, high);
}

void require_size(std::string_view what, int width, int height, int least) {
  const Checker check{what};
  check.range("'s width", width, least, max_image_size);
  check.range("'s height", height, least, max_image_size);
}

void validate_settings(const Scene& scene, int frame_width, int frame_height) {
  require_range("the frame's longer side", std::max(frame_width, frame_height), 1, max_image_size);
  validate(scene.camera);
  for (std::size_t i = 0; i < scene.lights.size(); ++i) validate(scene.lights[i], i);
  const Checker check{"scene"};
  check.range(".ambient", scene.ambient, 0, brightest);
  check.finite(".background", scene.background);
  check.range(".background_alpha", scene.background_alpha, 0, 1);
  check.range(".wireframe.color", scene.wireframe.color.value_or(Color{0}), 0, brightest);
  check.range(".objects.size()", static_cast<double>(scene.objects.size()), 0, max_objects);
  if (scene.fog) {
    check.range(".fog.start", scene.fog->start, -largest, largest);
    check.range(".fog.end", scene.fog->end, scene.fog->start, largest);
    check.range(".fog.color", scene.fog->color.value_or(Color{0}), 0, 1);
  }
  if (scene.sky) {
    for (const Color color : {scene.sky->zenith, scene.sky->horizon, scene.sky->ground})
      check.range(".sky", color, 0, brightest);
  }
  const int most_samples = std::min(4, max_image_size / std::max(frame_width, frame_height));
  check.range(".supersampling (at this frame size)", scene.supersampling, 1, most_samples);
}

}  // namespace scanlight
