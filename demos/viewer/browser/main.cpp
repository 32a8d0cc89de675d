// The viewer in a web page. Its arguments are the address's names and values, by turns.

#include "samples.hpp"
#include "settings/address.hpp"
#include "viewer.hpp"

// NOLINTNEXTLINE(bugprone-exception-escape): the page shows it
int main(int argc, char** argv) {
  std::vector<command::Argument> address;
  for (int i = 1; i + 1 < argc; i += 2) address.push_back({argv[i], argv[i + 1]});
  const viewer::AddressedView view = viewer::view_at(address, viewer::sample_models());
  viewer::run_viewer(view.settings, view.problems);
}
