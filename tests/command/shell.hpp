#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <scanlight/io.hpp>

#include "support/files.hpp"
#include "support/pictures.hpp"

namespace test {

struct Outcome {
  int status;
  std::string out, errors;
};

/// Runs commands in a folder of its own, with the programs under test on the path.
struct Shell {
  Folder folder;

  [[nodiscard]] std::string in_folder(const std::string& command) const {
    return "cd '" + folder.path().string() + "' && PATH='" SCANLIGHT_BIN_DIR "':$PATH && " +
           command;
  }

  Outcome run(const std::string& command) {
    folder.write(".out", "");
    const int status = std::system(in_folder("(" + command + ") >.out 2>.errors").c_str());
    return {WEXITSTATUS(status), folder.read(".out"), folder.read(".errors")};
  }

  sl::Framebuffer picture(const std::string& arguments) {
    const Outcome outcome = run("scanlight -o out.png " + arguments);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.errors);
    return sl::load_image(folder / "out.png");
  }

  /// A red quad above a blue one, together a square from -1 to 1 that faces +Z.
  void write_flag() {
    folder.write(
        "flag.obj",
        "v -1 0 0 1 0 0\nv 1 0 0 1 0 0\nv 1 1 0 1 0 0\nv -1 1 0 1 0 0\n"
        "v -1 -1 0 0 0 1\nv 1 -1 0 0 0 1\nv 1 0 0 0 0 1\nv -1 0 0 0 0 1\nf 1 2 3 4\nf 5 6 7 8\n");
  }
};

}  // namespace test
