// Vertex normals: the average of the polygons that meet at a position, each weighted by the angle
// of its corner there, so that the result doesn't depend on how the surface was cut up (Thürmer and
// Wüthrich, 1998). Polygons that meet at more than the crease angle are left out of each other's
// averages, which keeps the edge between them sharp.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/polygon_mesh.hpp"
#include "support/components.hpp"
#include "support/thread_pool.hpp"

namespace scanlight {
namespace {

struct Corner {
  std::uint32_t entry;  // in `indices`
  std::uint32_t polygon;
};

/// The corners of the mesh, those at one position together.
struct CornersByPosition {
  std::vector<Corner> corners;
  std::vector<std::uint32_t> ends;

  [[nodiscard]] std::span<const Corner> at(std::size_t position) const {
    return {corners.data() + (position == 0 ? 0 : ends[position - 1]),
            corners.data() + ends[position]};
  }
};

float corner_angle(const PolygonMesh& mesh, std::span<const std::uint32_t> corners, std::size_t i) {
  const glm::dvec3 here = mesh.positions[corners[i]];
  const glm::dvec3 to_next =
      glm::dvec3{mesh.positions[corners[i + 1 == corners.size() ? 0 : i + 1]]} - here;
  const glm::dvec3 to_previous =
      glm::dvec3{mesh.positions[corners[i == 0 ? corners.size() - 1 : i - 1]]} - here;
  const double lengths = std::sqrt(glm::dot(to_next, to_next) * glm::dot(to_previous, to_previous));
  if (lengths == 0) return 0;
  return std::acos(
      std::clamp(static_cast<float>(glm::dot(to_next, to_previous) / lengths), -1.0f, 1.0f));
}

CornersByPosition group_corners(const PolygonMesh& mesh, bool positions_are_unique) {
  // Vertices that differ in colour or texture coordinates can still share a position.
  const std::size_t count = mesh.positions.size();
  std::vector<unsigned> position_of(count);
  std::iota(position_of.begin(), position_of.end(), 0U);
  if (!positions_are_unique) position_of = number_positions(mesh.positions);

  // A counting sort.
  CornersByPosition groups{std::vector<Corner>(mesh.indices.size()),
                           std::vector<std::uint32_t>(count)};
  for (const std::uint32_t vertex : mesh.indices) ++groups.ends[position_of[vertex]];
  std::exclusive_scan(groups.ends.begin(), groups.ends.end(), groups.ends.begin(), 0U);
  for (std::uint32_t polygon = 0; polygon < mesh.polygon_count(); ++polygon) {
    const std::span corners = mesh.corners(polygon);
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      groups.corners[groups.ends[position_of[corners[i]]]++] = {mesh.starts[polygon] + i, polygon};
    }
  }
  return groups;
}

class NormalMaker {
 public:
  NormalMaker(PolygonMesh& mesh, const MeshOptions& options, ThreadPool& pool)
      : mesh_{mesh},
        polygon_normals_(mesh.polygon_count()),
        weights_(mesh.indices.size(), 1),
        given_(mesh.positions.size()),
        // The slack puts an edge of exactly the crease angle on the smooth side every time.
        crease_cosine_{std::cos(glm::radians(options.crease_degrees)) - 1e-5f},
        half_crease_cosine_{std::cos(glm::radians(options.crease_degrees / 2))} {
    pool.for_each_small(mesh.polygon_count(), [&](std::uint32_t polygon) {
      polygon_normals_[polygon] = polygon_normal(mesh, polygon);
      const std::span corners = mesh.corners(polygon);
      for (std::size_t i = 0; options.normals != Normals::equal_weighted && i < corners.size(); ++i)
        weights_[mesh.starts[polygon] + i] = corner_angle(mesh, corners, i);
    });
    for (std::size_t vertex = 0; vertex < given_.size(); ++vertex)
      given_[vertex] = mesh.normals[vertex] != glm::vec3{0};
  }

  /// The usual case, which splits no vertex and so can run on any thread. Returns false, having
  /// done nothing, if there may be a crease.
  bool make_if_smooth(std::span<const Corner> corners) {
    const glm::vec3 mean = average(corners, glm::vec3{0}, -1);
    if (mean == glm::vec3{0}) return false;
    // If all the polygons are within half the crease angle of their mean, no two can form a crease.
    if (!all_face(corners, mean, half_crease_cosine_) && !has_no_crease(corners)) return false;
    for (const Corner& corner : corners) {
      const std::uint32_t vertex = mesh_.indices[corner.entry];
      if (!given_[vertex]) mesh_.normals[vertex] = mean;
    }
    return true;
  }

  void make_with_creases(std::span<const Corner> corners) {
    for (const Corner& corner : corners) {
      const glm::vec3 own = polygon_normals_[corner.polygon];
      glm::vec3 normal = average(corners, own, own == glm::vec3{0} ? -1 : crease_cosine_);
      if (normal == glm::vec3{0}) normal = own == glm::vec3{0} ? glm::vec3{0, 0, 1} : own;
      assign(mesh_.indices[corner.entry], normal);
    }
    splits_.clear();
  }

 private:
  static constexpr std::size_t most_compared = 512;

  /// A polygon with no area faces every way.
  [[nodiscard]] bool all_face(std::span<const Corner> corners, glm::vec3 facing,
                              float least_cosine) const {
    return std::all_of(corners.begin(), corners.end(), [&](const Corner& corner) {
      const glm::vec3 normal = polygon_normals_[corner.polygon];
      return glm::dot(normal, facing) >= least_cosine || normal == glm::vec3{0} ||
             facing == glm::vec3{0};
    });
  }

  [[nodiscard]] bool has_no_crease(std::span<const Corner> corners) const {
    return corners.size() < most_compared &&
           std::all_of(
               corners.begin(), corners.end(),
               [&](const Corner& corner) {
                 return all_face(corners, polygon_normals_[corner.polygon], crease_cosine_);
               });
  }

  /// Of the corners whose polygons face within an angle of `facing`. A fan of thousands, such as a
  /// fine cone's tip, is sampled, or the time would grow with the square of its size.
  [[nodiscard]] glm::vec3 average(std::span<const Corner> corners, glm::vec3 facing,
                                  float least_cosine) const {
    glm::vec3 sum{0};
    for (std::size_t i = 0; i < corners.size(); i += corners.size() / most_compared + 1) {
      const glm::vec3 normal = polygon_normals_[corners[i].polygon];
      if (glm::dot(normal, facing) >= least_cosine) sum += normal * weights_[corners[i].entry];
    }
    return glm::dot(sum, sum) < 1e-20f ? glm::vec3{0} : glm::normalize(sum);
  }

  /// The first corner of a vertex sets its normal; a later one that disagrees gets a copy.
  void assign(std::uint32_t& vertex, glm::vec3 normal) {
    if (given_[vertex]) return;
    if (mesh_.normals[vertex] == glm::vec3{0}) mesh_.normals[vertex] = normal;
    if (mesh_.normals[vertex] == normal) return;
    auto split = std::find_if(splits_.begin(), splits_.end(), [&](const Split& known) {
      return known.original == vertex && mesh_.normals[known.copy] == normal;
    });
    if (split == splits_.end()) {
      if (splits_.size() == most_compared) splits_.clear();
      split = splits_.insert(splits_.end(), {vertex, mesh_.split_vertex(vertex)});
      mesh_.normals.back() = normal;
    }
    vertex = split->copy;
  }

  struct Split {
    std::uint32_t original, copy;
  };

  PolygonMesh& mesh_;
  std::vector<glm::vec3> polygon_normals_;
  std::vector<float> weights_;  // for each entry of `indices`
  std::vector<bool> given_;
  std::vector<Split> splits_;
  float crease_cosine_;
  float half_crease_cosine_;
};

}  // namespace

glm::vec3 polygon_normal(const PolygonMesh& mesh, std::uint32_t polygon) {
  // Newell's sum, measured from the first corner, is the sum of a fan of cross products.
  const std::span corners = mesh.corners(polygon);
  const glm::dvec3 origin = mesh.positions[corners[0]];
  glm::dvec3 sum{0};
  for (std::size_t i = 2; i < corners.size(); ++i) {
    sum += glm::cross(glm::dvec3{mesh.positions[corners[i - 1]]} - origin,
                      glm::dvec3{mesh.positions[corners[i]]} - origin);
  }
  return unit_or_zero(sum);
}

void match_winding_to_normals(PolygonMesh& mesh) {
  if (mesh.normals.empty()) return;
  std::int64_t votes = 0;
  for (std::uint32_t polygon = 0; polygon < mesh.polygon_count(); ++polygon) {
    glm::vec3 sum{0};
    for (const std::uint32_t vertex : mesh.corners(polygon)) sum += mesh.normals[vertex];
    votes += static_cast<int>(glm::sign(glm::dot(sum, polygon_normal(mesh, polygon))));
  }
  for (std::uint32_t polygon = 0; votes < 0 && polygon < mesh.polygon_count(); ++polygon) {
    std::reverse(mesh.indices.begin() + mesh.starts[polygon] + 1,
                 mesh.indices.begin() + mesh.starts[polygon + 1]);
  }
}

void make_normals(PolygonMesh& mesh, const MeshOptions& options, ThreadPool& pool) {
  // Welding has merged equal positions, unless some other attribute kept them apart.
  int attributes = 0;
  mesh.for_each_array([&](const auto& /*values*/) { ++attributes; });
  const bool positions_are_unique = !options.per_frame && attributes == 1;
  mesh.normals.resize(mesh.positions.size(), glm::vec3{0});
  if (std::find(mesh.normals.begin(), mesh.normals.end(), glm::vec3{0}) == mesh.normals.end())
    return;

  const CornersByPosition groups = group_corners(mesh, positions_are_unique);
  NormalMaker maker{mesh, options, pool};
  std::vector<char> done(groups.ends.size());
  pool.for_each_small(done.size(), [&](std::size_t position) {
    done[position] = maker.make_if_smooth(groups.at(position)) ? 1 : 0;
  });
  for (std::size_t position = 0; position < done.size(); ++position) {
    if (done[position] == 0) maker.make_with_creases(groups.at(position));
  }
}

}  // namespace scanlight
