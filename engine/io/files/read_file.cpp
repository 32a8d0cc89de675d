#include "io/files/read_file.hpp"

#include <algorithm>
#include <fstream>

#include "io/files/system_error.hpp"

namespace scanlight {

namespace fs = std::filesystem;

std::string read_file(const fs::path& path, const Allowance& allow_for) {
  constexpr std::uintmax_t most_gib = sizeof(void*) > 4 ? 8 : 1;  // WebAssembly has 32-bit pointers
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) throw Error{error.message()};
  if (!fs::is_regular_file(status))
    throw Error{fs::is_directory(status) ? "it is a folder" : "it is not an ordinary file"};
  const std::uintmax_t size = fs::file_size(path, error);
  if (size > most_gib << 30)
    throw Error{"it is larger than the limit of " + std::to_string(most_gib) + " GiB"};
  if (allow_for) allow_for(size);

  // libc++ would read 4 KiB at a time, and in a browser each read takes a millisecond or two.
  std::string buffer(std::clamp<std::uintmax_t>(size, 4096, 1 << 20), '\0');
  std::ifstream file;
  file.rdbuf()->pubsetbuf(buffer.data(), static_cast<std::streamsize>(buffer.size()));
  file.open(path, std::ios::binary);
  if (!file) throw_errno();
  std::string bytes(size, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(file.gcount());
  return bytes;
}

}  // namespace scanlight
