#include "scaling.hpp"

#define STB_IMAGE_IMPLEMENTATION
#include <assimp/scene.h>
#include <spawn.h>
#include <stb_image.h>
#include <sys/wait.h>
#include <unistd.h>

#include <assimp/Importer.hpp>
#include <atomic>
#include <cstdio>
#include <limits>
#include <scanlight/io.hpp>
#include <scanlight/window.hpp>
#include <set>
#include <thread>

#include "heap.hpp"
#include "timing.hpp"

namespace bench {
namespace {

constexpr glm::ivec2 full_hd{1920, 1080};

/// Runs two timings in turn, and prints their medians and the median of their ratios.
template <class First, class Second>
void compare(const std::string& label, const First& first, const Second& second, int rounds = 7) {
  std::vector<double> firsts, seconds, ratios;
  for (int round = 0; round < rounds; ++round) {
    firsts.push_back(first());
    seconds.push_back(second());
    ratios.push_back(firsts.back() / seconds.back());
  }
  std::printf("| %s | %.2f | %.2f | %.2f |\n", label.c_str(), median(firsts), median(seconds),
              median(ratios));
  std::fflush(stdout);
}

void compare_threads(const std::string& name, const Shot& shot) {
  Subject one{shot, full_hd, {.threads = 1}}, two{shot, full_hd, {.threads = 2}};
  compare(
      name + ": one thread, two", [&] { return one.time(shot); }, [&] { return two.time(shot); });
}

void compare_on_busy_machine(const Shot& shot) {
  const int cores = sl::Renderer{}.options().threads;
  Subject all{shot, full_hd, {}}, fewer{shot, full_hd, {.threads = std::max(cores - 1, 1)}};
  const auto while_busy = [&] {
    std::atomic<bool> done = false;
    std::thread other{[&] {
      while (!done) {
      }
    }};
    const double time = all.time(shot);
    done = true;
    other.join();
    return time;
  };
  compare("fine knot: one core kept busy, one thread fewer", while_busy,
          [&] { return fewer.time(shot); });
}

void compare_shots(const std::string& label, const Shot& first, glm::ivec2 first_size,
                   const Shot& second, glm::ivec2 second_size) {
  Subject one{first, first_size, {}}, other{second, second_size, {}};
  compare(label, [&] { return one.time(first); }, [&] { return other.time(second); });
}

/// A ten by ten grid of them, with the camera inside one. The others can be sunk out of its view.
Shot hundred_of(Shot shot, int sunk_by) {
  const sl::Model building{shot.scene.objects};
  const glm::vec3 spacing = building.bounds().half_size() * 2.2f;
  for (int i = 0; i < 100; ++i) {
    const glm::ivec3 place{i % 10 - 5, -sunk_by, i / 10 - 5};
    if (i != 55) shot.scene.add(building, glm::translate(glm::mat4{1}, glm::vec3{place} * spacing));
  }
  return shot;
}

/// The images that a model keeps in files beside it, read by stb_image on one thread.
void decode_textures(const aiScene& scene, const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const aiMaterial* material : std::span{scene.mMaterials, scene.mNumMaterials}) {
    for (const aiTextureType type : {aiTextureType_DIFFUSE, aiTextureType_NORMALS}) {
      if (aiString name; material->GetTexture(type, 0, &name) == aiReturn_SUCCESS)
        names.emplace(name.C_Str());
    }
  }
  for (const std::string& name : names) {
    int width = 0, height = 0;
    stbi_image_free(stbi_load((folder / name).string().c_str(), &width, &height, nullptr, 4));
  }
}

void compare_loading(const std::filesystem::path& path) {
  const auto first_picture = [&] {
    std::string command = SCANLIGHT_COMMAND, model = path.string(), output = "--output=/dev/null";
    const std::array<char*, 4> arguments{command.data(), model.data(), output.data(), nullptr};
    pid_t id = 0;
    int status = 1;
    if (posix_spawn(&id, command.c_str(), nullptr, nullptr, arguments.data(), environ) == 0)
      waitpid(id, &status, 0);
    if (status != 0) throw sl::Error{"the command failed on " + model};
  };
  const auto libraries_alone = [&] {
    Assimp::Importer importer;
    if (const aiScene* scene = importer.ReadFile(path.string(), 0))
      decode_textures(*scene, path.parent_path());
  };
  compare(
      path.filename().string() + ": the whole command, Assimp and stb alone",
      [&] { return milliseconds_for(first_picture); },
      [&] { return milliseconds_for(libraries_alone); }, 5);
}

void compare_window(const Shot& shot) {
  std::optional<sl::Window> window;
  try {
    window.emplace(sl::WindowOptions{.width = full_hd.x,
                                     .height = full_hd.y,
                                     .frames_per_second = std::numeric_limits<float>::infinity()});
  } catch (const sl::Error& error) {
    std::printf("| window: %s | | | |\n", error.what());
    return;
  }
  Subject in_memory{shot, full_hd, {}};
  sl::Scene scene = shot.scene;
  sl::Renderer renderer;
  const auto show = [&](const sl::Camera& camera) {
    scene.camera = camera;
    window->poll();
    renderer.render(scene, window->frame());
    window->present();
  };
  compare(
      "10,000 triangles: in a window, in memory", [&] { return time_round(shot, show); },
      [&] { return in_memory.time(shot); });
}

void report_memory(const std::string& name, const Shot& shot, glm::ivec2 size) {
  sl::Scene scene = shot.scene;
  sl::Framebuffer frame{size.x, size.y};
  const double before = heap_megabytes();
  sl::Renderer renderer;
  const auto allocations_in_a_turn = [&] {
    const std::size_t start = allocation_count();
    for (int view = 0; view < views_per_round; ++view) {
      scene.camera = shot.camera_at(static_cast<float>(view) / views_per_round);
      renderer.render(scene, frame);
    }
    return allocation_count() - start;
  };
  allocations_in_a_turn();
  const std::size_t allocations = allocations_in_a_turn();
  const sl::Mesh& mesh = scene.objects.back().mesh;
  std::printf("| %s | %dx%d | %.1f | %zu | %.0f |\n", name.c_str(), size.x, size.y,
              heap_megabytes() - before, allocations,
              static_cast<double>(mesh.memory_size()) / static_cast<double>(mesh.triangle_count()));
}

}  // namespace

void report_scaling(const std::vector<std::filesystem::path>& models,
                    const std::vector<std::filesystem::path>& buildings) {
  std::printf(
      "| Phong, at 1920x1080 unless stated | first, ms | second, ms | ratio "
      "|\n|---|--:|--:|--:|\n");
  for (const auto& list : {models, buildings})
    std::for_each(list.begin(), list.end(), compare_loading);

  const Shot million = fine_knot(1000000), ten_million = fine_knot(10000000);
  const Shot building =
      buildings.empty() ? textured_hall(false) : walk_through(sl::load_model(buildings[0]));
  const Shot city = hundred_of(building, 0);
  const std::string name = buildings.empty() ? "hall" : buildings[0].filename().string();

  compare_threads("fine knot", million);
  compare_threads(name, building);
  compare_on_busy_machine(million);
  compare_shots(name + ": with 99 more out of view, alone", hundred_of(building, 100), full_hd,
                building, full_hd);
  compare_shots(name + ": with 99 more behind its walls, alone", city, full_hd, building, full_hd);
  compare_shots("fine knot: 10 million triangles, 1 million", ten_million, full_hd, million,
                full_hd);
  compare_shots(name + ": 3840x2160, 1280x720", building, {3840, 2160}, building, {1280, 720});
  compare_window(fine_knot(10000));

  std::printf(
      "\n| scene | size | renderer's MB | allocations in a second turn | last mesh's bytes a "
      "triangle |\n|---|---|--:|--:|--:|\n");
  report_memory("1 million triangles", million, full_hd);
  report_memory("10 million triangles", ten_million, full_hd);
  report_memory(name, building, {1280, 720});
  report_memory(name, building, {3840, 2160});
  report_memory("100 of " + name, city, full_hd);
}

}  // namespace bench
