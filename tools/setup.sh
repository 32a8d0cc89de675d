# shellcheck shell=bash
# Shared by the scripts in this folder: what to install, and how to build. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

engine_packages=(g++ make cmake libglm-dev libhwy-dev libmeshoptimizer-dev libstb-dev libassimp-dev
  libdeflate-dev nlohmann-json3-dev libsdl2-dev libcli11-dev libimgui-dev libfast-float-dev libminizip-dev)
test_packages=(gdb fonts-dejavu-core doctest-dev xvfb xauth xdotool x11-apps x11-xkb-utils)
bench_packages=(libegl-dev libgl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri glmark2-data)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19)

cores=$(getconf _NPROCESSORS_ONLN)
# Where one is enough: the others are the same source.
one_wide_target=$([[ $(uname -m) == x86_64 ]] && echo avx2 || echo neon)

# A step whose output goes to a log can still say what it is doing.
exec 8>&2
say() { printf 'scanlight: %s\n' "$*" >&8; }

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

# apt_from FOLDER deb|deb-src SUITE ARGUMENT...: runs apt-get in the folder, on a release of Debian
# from this system's mirror. The system's own lists and packages stay as they are.
apt_from() {
  local folder=$1 mirror
  # shellcheck disable=SC2016 # the variable is apt's
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  [[ $mirror ]] || { say "this needs Debian, with its package lists: run apt-get update"; exit 1; }
  mkdir -p "$folder/lists/partial"
  echo "$2 $mirror $3 main" >"$folder/sources.list"
  local apt=(apt-get -qq -o Dir::Etc::SourceList="$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o Dir::State::Lists="$folder/lists" -o Dir::Cache="$folder" -o Dir::State::Status=/dev/null
    -o APT::Sandbox::User="$(id -un)" "${apt_options[@]}")
  (cd "$folder" && "${apt[@]}" update && "${apt[@]}" "${@:4}")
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

# same_pictures TARGET COMMAND...: that the command prints the fingerprints that the release build
# has for this target.
same_pictures() {
  local expected
  expected=$("$root/build/release/bin/scanlight_fingerprint" "$1")
  [[ $(wc -l <<<"$expected") == 200 ]]
  "${@:2}" | tr -d '\r' | diff <(echo "$expected") -
  say "200 pictures are the same as $1's here"
}

# sanitized_build FOLDER TARGET [CMAKE OPTIONS], with Clang and with assertions on.
sanitized_build() {
  local folder=$root/build/$1 target=$2
  shift 2
  cmake -S "$root" -B "$folder" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_CXX_FLAGS_DEBUG= -DSCANLIGHT_TESTS=ON "$@" >/dev/null
  cmake --build "$folder" --target "$target" --parallel "$cores" >&2
}
