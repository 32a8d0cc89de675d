// The program that reads a model for the viewer, in a worker: a page can end a worker that hangs,
// and outlives one that crashes. reader-worker.js starts it in a folder that holds the user's
// files. Its arguments are the number of an UpAxis, and the files and folders to choose the model
// from.

#include <emscripten.h>

#include "io/files/paths.hpp"
#include "reader_messages.hpp"
#include "settings/model_choice.hpp"
#include "settings/zipped_model.hpp"

// clang-format off
EM_JS(void, worker_post, (int kind, const char* bytes, int size), { Module.post(kind, new Uint8Array(wasmMemory.buffer, bytes, size)); })
// clang-format on

namespace viewer {
namespace {

namespace fs = std::filesystem;
namespace sl = scanlight;

template <class Value>
void post(Message kind, Value value) {
  const std::string bytes = sl::to_bytes(value);
  worker_post(static_cast<int>(kind), bytes.data(), static_cast<int>(bytes.size()));
}

void allow_for(std::size_t file_bytes) { post(Message::allowance, file_bytes); }

class Reader {
 public:
  void read(sl::UpAxis up, const std::vector<fs::path>& paths) {
    allow_for(0);
    post(Message::model, sl::Answer<ReadModel>::from([&] { return read_model(up, paths); }));
    for (sl::DraftImage& image : images_) {
      post(Message::image,
           sl::Answer<sl::Image>::from([&] { return sl::decode(std::move(image), allow_for); }));
    }
  }

 private:
  ReadModel read_model(sl::UpAxis up, const std::vector<fs::path>& paths) {
    auto [path, notes] = choose_model(paths);
    if (is_zip(path)) {
      path = zipped_.emplace(path, allow_for).path();
      notes.insert(notes.end(), zipped_->notes().begin(), zipped_->notes().end());
    }
    ReadModel model{as_given(sl::to_utf8(path)), {}};
    try {
      model.draft = sl::import_scene({path, up, true}, allow_for);
    } catch (const std::runtime_error& error) {
      throw sl::Error{"can't load " + model.name + ": " + as_given(error.what())};
    }
    for (std::string& warning : model.draft.warnings.list) warning = as_given(warning);
    for (const std::string& note : notes) model.draft.warnings.add(note);
    for (sl::DraftImage& image : model.draft.images) images_.push_back(sl::take_contents(image));
    return model;
  }

  [[nodiscard]] std::string as_given(const std::string& message) const {
    return zipped_ ? zipped_->as_zipped(message) : message;
  }

  std::optional<ZippedModel> zipped_;
  std::vector<sl::DraftImage> images_;
};

}  // namespace
}  // namespace viewer

// NOLINTNEXTLINE(bugprone-exception-escape): the worker reports it as a crash
int main(int argc, char** argv) {
  try {
    viewer::Reader{}.read(static_cast<scanlight::UpAxis>(std::stoi(argv[1])),
                          {argv + 2, argv + argc});
  } catch (const std::bad_alloc&) {
    viewer::post(viewer::Message::failure, scanlight::Failure::out_of_memory);
  }
}
