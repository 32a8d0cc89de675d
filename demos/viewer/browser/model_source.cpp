#include "model_source.hpp"

#include <emscripten.h>

#include "reader_messages.hpp"
#include "settings/showcase.hpp"

// The other half of each is in reader-link.js.
// clang-format off
EM_JS(void, reader_start, (const char* path, int up), { Module.page.read(UTF8ToString(path), up); })
EM_JS(void, reader_stop, (), { Module.page.reader.stop(); })
EM_JS(int, reader_next_size, (), { return Module.page.reader.nextSize(); })
EM_JS(void, reader_take, (char* bytes, int size), { Module.page.reader.take(new Uint8Array(wasmMemory.buffer, bytes, size)); })
// clang-format on

namespace viewer {
namespace {

// What `reader_next_size` gives when there is no message.
constexpr int at_work = 0, crashed = -1;

/// Thrown with the reader's own message, which names the file already.
struct Refusal : sl::Error {
  using sl::Error::Error;
};

}  // namespace

void ModelSource::start(const Settings& settings) {
  stop();
  path_ = settings.model;
  load_ = std::make_unique<Load>();
  load_->options = settings.load.mesh;
  load_->name = to_utf8(path_.filename());
  if (!path_.empty()) reader_start(path_.c_str(), static_cast<int>(settings.load.up));
}

void ModelSource::stop() {
  reader_stop();
  load_.reset();
}

float ModelSource::progress() const {
  if (!load_->preparation) {
    // There is no telling how far the reader has got, but the bar should show that it is at work.
    return 0.4f * static_cast<float>(1 - 1 / (1 + load_->time_used.count()));
  }
  const std::size_t steps = load_->preparation->texture_count() + load_->preparation->mesh_count();
  return glm::mix(0.4f, 1.0f,
                  static_cast<float>(load_->textures_made + load_->meshes_made) /
                      static_cast<float>(steps + 1));
}

/// Returns whether there was one.
bool ModelSource::take_message() {
  Load& load = *load_;
  const int size = reader_next_size();
  if (size == at_work) {
    if (load.budget && load.time_used > std::chrono::seconds{load.budget->seconds()})
      throw sl::ReaderFailed{sl::Failure::out_of_time};
    return false;
  }
  if (size < 0)
    throw sl::ReaderFailed{size == crashed ? sl::Failure::crashed : sl::Failure::not_started};
  std::string message(size, '\0');
  reader_take(message.data(), size);
  const std::string_view bytes = std::string_view{message}.substr(1);

  switch (static_cast<Message>(message[0])) {
    case Message::allowance:
      load.budget = {load.budget.value_or(sl::Budget{}).file_bytes +
                     sl::from_bytes<std::size_t>(bytes)};
      break;
    case Message::model: {
      auto answer = sl::from_bytes<sl::Answer<ReadModel>>(bytes);
      if (answer.failed) throw Refusal{answer.cause};
      load.name = answer.result.name;
      load.preparation.emplace(std::move(answer.result.draft), load.options);
      break;
    }
    case Message::image:
      if (!load.preparation || load.textures_made == load.preparation->texture_count())
        throw sl::ReaderFailed{sl::Failure::crashed};
      load.preparation->make_texture(load.textures_made++, [&] {
        return sl::from_bytes<sl::Answer<sl::Image>>(bytes).take();
      });
      break;
    case Message::failure: throw sl::ReaderFailed{sl::from_bytes<sl::Failure>(bytes)};
  }
  return true;
}

std::optional<sl::Model> ModelSource::carry_on() {
  if (path_.empty()) return make_showcase(load_->options);
  Load& load = *load_;
  // A tab that is out of sight gets no frames, and its reader little time.
  const Clock::time_point now = Clock::now();
  const Clock::duration since = now - std::exchange(load.last_look, now);
  if (load.budget) load.time_used += std::min<Clock::duration>(since, std::chrono::seconds{1});

  while (Clock::now() < now + std::chrono::milliseconds{50}) {
    std::optional<sl::Preparation>& preparation = load.preparation;
    if (preparation && load.meshes_made < preparation->mesh_count()) {
      preparation->make_mesh(load.meshes_made++);
    } else if (preparation && load.textures_made == preparation->texture_count()) {
      path_.replace_filename(sl::from_utf8(load.name).filename());
      return preparation->finish(load.name);
    } else if (!take_message()) {
      break;
    }
  }
  return std::nullopt;
}

std::optional<sl::Model> ModelSource::take() {
  std::string problem;
  try {
    std::optional<sl::Model> model = carry_on();
    if (model) stop();
    return model;
  } catch (const Refusal& refusal) {
    problem = refusal.what();
  } catch (const std::bad_alloc&) {
    problem = "can't load " + load_->name + ": it needs more than the 2 GiB that a page can have";
  } catch (const std::exception& error) {
    problem = "can't load " + load_->name + ": " + error.what();
  }
  stop();
  throw sl::Error{problem};
}

}  // namespace viewer
