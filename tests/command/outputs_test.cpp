#include "command/crate.hpp"
#include "command/shell.hpp"

using namespace test;

TEST_CASE_FIXTURE(Shell, "no output replaces an input, and nothing is written before the refusal") {
  write_crate(folder);
  folder.write("mine.ppm", "P6 1 1 255\nabc");
  REQUIRE(run("ln -s crate.ppm soft.png && ln crate.ppm hard.png && ln -s . here && "
              "ln -s crate.obj obj.png && ln -s crate.mtl mtl.png && ln -s crate.bin bin.png && "
              "ln crate.ppm turn-0003.png")
              .status == 0);
  const std::string listing = "ls && cksum *.*";
  const std::string before = run(listing).out;
  for (const std::string arguments : {
           "crate.obj -o crate.ppm",
           "crate.obj -o here/./crate.ppm",
           "here/crate.obj -o soft.png",
           "crate.obj -o hard.png",
           "crate.obj -o obj.png",
           "crate.obj -o mtl.png",
           "crate.obj -o /dev/stdout >> crate.ppm",
           "crate.obj --frames=4 -o turn.png",
           "crate.gltf -o bin.png",
           "crate.gltf -o crate.ppm",  // its occlusion map, which isn't drawn
           "--compare=mine.ppm -o mine.ppm",
           "--compare=mine.ppm -o new.png --difference=mine.ppm",
           "crate.obj --compare=mine.ppm --difference=soft.png",
       }) {
    INFO(arguments);
    const Outcome outcome = run("scanlight --size=1x1 " + arguments);
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.errors, "would overwrite the input"));
    CHECK(run(listing).out == before);
  }
  CHECK(contains(run("scanlight --compare=mine.ppm -o new.png --difference=here/new.png").errors,
                 "both name it"));
  CHECK(run(listing).out == before);

  // A copy is another file, and --frames doesn't write the name that it numbers.
  CHECK(run("cp crate.ppm copy.ppm && scanlight crate.obj --size=1x1 -o copy.ppm").status == 0);
  CHECK(run("scanlight crate.obj --size=1x1 --frames=2 -o crate.ppm").status == 0);
}

TEST_CASE_FIXTURE(
    Shell, "an image is safe however its model names it, and so is a picture behind a link") {
  write_crate(folder);
  folder.write("spare.ppm", "P6 1 1 255\nabc");
  folder.write("spare.png", "not drawn, so never decoded");
  folder.write("crate.mtl", folder.read("crate.mtl") + "\nmap_Ka spare.tga\n");
  folder.write("crate.gltf", replaced(folder.read("crate.gltf"), R"("crate.ppm"})",
                                      R"("crate.ppm"}, {"uri": "spare.ppm"})"));
  folder.write(
      "two.ply",
      "ply\nformat ascii 1.0\ncomment TextureFile crate.ppm\ncomment TextureFile spare.ppm\n"
      "element vertex 1\nproperty float x\nproperty float y\nproperty float z\nend_header\n0 0 "
      "0\n");
  for (const std::string arguments :
       {"crate.obj -o spare.png", "crate.gltf -o spare.ppm", "two.ply -o spare.ppm"})
    CHECK_MESSAGE(contains(run("scanlight " + arguments).errors, "would overwrite"), arguments);
  CHECK(contains(
      run("ln -s new.png link.png; scanlight --compare=spare.ppm -o new.png --difference=link.png")
          .errors,
      "both name it"));

  folder.write("log", "old ");
  run("sh -c 'exec 7>> log; scanlight --size=8x8 -o /proc/$$/fd/7; true'");
  CHECK(folder.read("log").starts_with("old \x89PNG"));
}

TEST_CASE_FIXTURE(Shell, "a picture goes down an open descriptor, between what else is written") {
  REQUIRE(run("scanlight --size=8x8 -o a.png && ln -s /dev/stdout link.png").status == 0);
  const std::string png = folder.read("a.png");
  for (const std::string output :
       {"/dev/stdout", "link.png", "/dev/fd/5 5>&1", "/dev/stderr 2>&1"}) {
    INFO(output);
    folder.write("log", "old ");
    const std::string group = "{ printf '<'; scanlight --size=8x8 -o " + output + "; printf '>'; }";
    run(group + " >> log");
    CHECK(folder.read("log") == "old <" + png + ">");
    run(group + " > log");
    CHECK(folder.read("log") == "<" + png + ">");
  }
  CHECK(run("scanlight --size=8x8 -o /dev/stdin < log").status == 1);
  CHECK(folder.read("log") == "<" + png + ">");
}
