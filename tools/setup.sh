# Shared by the scripts in this folder: what to install, and how to build. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

engine_packages=(g++ make cmake libglm-dev libhwy-dev libmeshoptimizer-dev libstb-dev libassimp-dev
  libdeflate-dev nlohmann-json3-dev libsdl2-dev libcli11-dev libimgui-dev)
test_packages=(gdb fonts-dejavu-core doctest-dev xvfb xauth xdotool x11-apps x11-xkb-utils)
bench_packages=(libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri glmark2-data)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)

cores=$(getconf _NPROCESSORS_ONLN)
# Where one is enough: the others are the same source.
one_wide_target=$([[ $(uname -m) == x86_64 ]] && echo avx2 || echo neon)

say() { printf 'scanlight: %s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]; }

# Installs whichever of these Debian packages are missing. Elsewhere, `build` names them if it fails.
need() {
  wanted+=("$@")
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local package missing=() sudo=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0

  say "installing with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { say "there is no sudo; install them as root and run this again"; exit 1; }
    sudo=(sudo)
  fi
  "${sudo[@]}" apt-get update >&2 || say "some package lists could not be updated; going on"
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

# build PRESET TARGET [CMAKE OPTIONS]. Standard output is left to the program that is then run.
build() {
  local preset=$1 target=$2 log
  shift 2
  if ! log=$(cd "$root" && cmake --preset "$preset" "$@" 2>&1); then
    printf '%s\n' "$log" >&2
    say "install your system's equivalents of these Debian packages: ${wanted[*]}"
    exit 1
  fi
  cmake --build "$root/build/$preset" --target "$target" --parallel "$cores" >&2
}

# sanitized_build FOLDER TARGET [CMAKE OPTIONS], with Clang and with assertions on.
sanitized_build() {
  local folder=$root/build/$1 target=$2
  shift 2
  cmake -S "$root" -B "$folder" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG= -DSCANLIGHT_TESTS=ON "$@" >/dev/null
  cmake --build "$folder" --target "$target" --parallel "$cores" >&2
}
