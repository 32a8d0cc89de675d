# shellcheck shell=bash
# Shared by the scripts that build for another platform. Source it, and call `use_platform`.

source "$(dirname "${BASH_SOURCE[0]}")/../setup.sh"
source "$root/tools/platforms/libraries.sh"

# Compilers and libraries are kept here, for every checkout and every game.
cache=${SCANLIGHT_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/scanlight}

declare -A runtime_licences

# once FOLDER COMMAND...: runs the command to fill the folder, unless it has done so before. Its
# output is shown only if it fails.
once() {
  local folder=$1
  mkdir -p "${folder%/*}"
  (
    flock 9 # another build may be filling it now
    [[ ! -e $folder/.complete ]] || exit 0
    rm -rf "$folder"
    trap '(($? == 0)) || { tail -n 20 "$folder.log" | cut -c -300 >&8; say "the whole log is $folder.log"; }' EXIT
    "${@:2}" >"$folder.log" 2>&1
    touch "$folder/.complete"
  ) 9>"$folder.lock"
}

# from_conda_forge NAME PACKAGE...: installs them in $cache/NAME.
from_conda_forge() {
  [[ -e $cache/$1/.complete ]] && return
  command -v micromamba >/dev/null || { say "this needs micromamba, to install ${*:2} from conda-forge"; exit 1; }
  say "installing with micromamba, in $cache/$1: ${*:2}"
  once "$cache/$1" micromamba create --yes --prefix "$cache/$1" --override-channels --channel conda-forge "${@:2}"
}

linux_tools() {
  # SDL is built with the headers of what it will look for as it starts.
  need g++ libx11-dev libxext-dev libxcursor-dev libxi-dev libxfixes-dev libxrandr-dev libxss-dev libwayland-dev \
    libxkbcommon-dev libdecor-0-dev libegl-dev libgl-dev libasound2-dev libpulse-dev libudev-dev libdbus-1-dev pkgconf
  sdl_options=(-DSDL_{SNDIO,JACK,NAS,ESD,ARTS,PIPEWIRE,LIBSAMPLERATE,KMSDRM}=OFF)
  runtime_licences=([gcc]=/usr/share/doc/libstdc++6/copyright)
}

windows_tools() {
  need g++-mingw-w64-x86-64-posix
  runtime_licences=([gcc]=/usr/share/doc/gcc-mingw-w64-base/copyright
    [mingw-w64]=/usr/share/doc/mingw-w64-common/copyright)
}

web_tools() {
  from_conda_forge emscripten-4.0.9 emscripten=4.0.9
  # The version that Emscripten's package brings with it is too old for it.
  from_conda_forge binaryen-121 binaryen=121
  export EMSCRIPTEN=$cache/emscripten-4.0.9/lib/emscripten-4.0.9 EM_BINARYEN_ROOT=$cache/binaryen-121
  export EMSDK_PYTHON=$cache/emscripten-4.0.9/bin/python3
  node=$cache/emscripten-4.0.9/bin/node
  sdl_options=(-DSDL_{OPENGL,OPENGLES,RENDER}=OFF)
  runtime_licences=([emscripten]=$EMSCRIPTEN/LICENSE [musl]=$EMSCRIPTEN/system/lib/libc/musl/COPYRIGHT
    [llvm]=$EMSCRIPTEN/system/lib/libcxx/LICENSE.TXT)
}

# Only tools/portability uses it.
macos_tools() {
  from_conda_forge zig-0.15 zig=0.15
  export ZIG_TOOLS=$cache/zig-0.15/for-macos ZIG_GLOBAL_CACHE_DIR=$cache/zig-0.15/cache
  mkdir -p "$ZIG_TOOLS"
  local zig tool target
  zig=$cache/zig-0.15/bin/zig
  for tool in cc c++ ar ranlib; do
    target=$(if [[ $tool == c* ]]; then echo -target aarch64-macos.13.3; fi)
    printf '#!/bin/sh\nexec "%s" %s %s "$@"\n' "$zig" "$tool" "$target" >"$ZIG_TOOLS/$tool"
    chmod +x "$ZIG_TOOLS/$tool"
  done
}

# use_platform linux|windows|web|macos: installs its compiler, builds its libraries, and sets
# `platform_options` to what CMake must be told to use them.
use_platform() {
  platform=$1
  sdl_options=()
  need cmake ninja-build
  "${platform}_tools"

  # A change to how they are built gives them a new folder.
  local recipe=$root/tools/platforms version
  version=$({ cat "$recipe"/{libraries.sh,libraries/*,"$platform".cmake} && declare -f "${platform}_tools"; } | cksum)
  sources=$cache/sources-$(cksum <<<"${source_packages[*]}" | cut -d' ' -f1)
  libraries=$cache/$platform-${version% *}
  platform_options=(-G Ninja --toolchain "$recipe/$platform.cmake" -DCMAKE_BUILD_TYPE=Release
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_INSTALL_MESSAGE=NEVER
    -DCMAKE_{FIND_ROOT,PREFIX}_PATH="$libraries" -DSCANLIGHT_LICENCES="$libraries/share/licences")
  # Emscripten would warn at every link that Binaryen 121 is not the version that it was released with.
  if [[ $platform == web ]]; then platform_options+=(-DCMAKE_EXE_LINKER_FLAGS=-Wno-version-check); fi
  [[ -e $libraries/.complete ]] && return
  say "building the libraries for $platform in $libraries; this takes some minutes, once"
  once "$sources" fetch_sources
  once "$libraries" build_libraries
}

# forget_other_libraries BUILD_FOLDER: CMake would go on using the ones that it found before.
forget_other_libraries() {
  if [[ -e $1/CMakeCache.txt ]] && ! grep -qF "=$libraries" "$1/CMakeCache.txt"; then
    rm -r "$1/CMakeCache.txt" "$1/CMakeFiles"
  fi
}

# build_in BUILD_FOLDER TARGET...
build_in() { cmake --build "$1" --parallel "$cores" --target "${@:2}" >&2; }

# cross_build TARGET...: builds Scanlight in build/PLATFORM, with any `build_options` for CMake.
cross_build() {
  forget_other_libraries "$root/build/$platform"
  cmake -S "$root" -B "$root/build/$platform" "${platform_options[@]}" "${build_options[@]}" >/dev/null
  build_in "$root/build/$platform" "$@"
}

# For the tools that check and drive the site. Debian 12's Node is too old for them.
use_node() {
  web_tools
  PATH=$cache/node:$PATH
  mkdir -p "$cache/node"
  ln -sf "$node" "${node%/*}"/np{m,x} "$cache/node"
  (cd "$root" && npm install --silent --no-package-lock --no-audit --no-fund)
}
