#include <algorithm>
#include <cmath>
#include <scanlight/billboards.hpp>

namespace scanlight {

Mesh make_billboards(std::span<const Billboard> billboards) {
  MeshData data{.name = "billboards"};
  for (const Billboard& billboard : billboards) {
    const float angle = glm::radians(billboard.rotation_degrees);
    const glm::mat2 turn{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)};
    for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3})
      data.indices.push_back(static_cast<std::uint32_t>(data.positions.size()) + corner);
    for (const glm::vec2 corner : {glm::vec2{0, 0}, {0, 1}, {1, 1}, {1, 0}}) {
      data.positions.push_back(billboard.position);
      data.view_offsets.push_back(turn * ((corner - 0.5f) * billboard.size * glm::vec2{1, -1}));
      data.colors.emplace_back(billboard.color, billboard.opacity);
      data.uvs.push_back(glm::mix(billboard.uv_top_left, billboard.uv_bottom_right, corner));
    }
  }
  data.normals.assign(data.positions.size(), {0, 0, 1});
  return Mesh{std::move(data), {.make_tangents = false, .per_frame = true}};
}

Texture make_soft_dot(int size) {
  const auto dot = [](glm::vec2 uv) {
    return glm::vec4{1, 1, 1, std::pow(std::max(1 - 4 * glm::dot(uv - 0.5f, uv - 0.5f), 0.0f), 3)};
  };
  return make_texture(size, size, dot, {Filter::bilinear, Wrap::clamp, Wrap::clamp});
}

void Particles::advance(float seconds) {
  for (Particle& particle : alive) {
    particle.look.position +=
        (particle.velocity + particle.acceleration * seconds / 2.0f) * seconds;
    particle.velocity += particle.acceleration * seconds;
    particle.age_seconds += seconds;
  }
  std::erase_if(alive, [](const Particle& particle) {
    return !(particle.age_seconds < particle.life_seconds);
  });
}

Mesh Particles::mesh() const {
  std::vector<Billboard> billboards;
  billboards.reserve(alive.size());
  for (const Particle& particle : alive)
    billboards.emplace_back(particle.look).opacity *=
        1 - particle.age_seconds / particle.life_seconds;
  return make_billboards(billboards);
}

}  // namespace scanlight
