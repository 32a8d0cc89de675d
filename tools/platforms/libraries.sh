# shellcheck shell=bash
# Builds the libraries that Scanlight needs from their sources, as static libraries for one
# platform. The sources are Debian 13's. platforms.sh sources this.

source_packages=(assimp cli11 doctest fast-float glm highway imgui libdeflate libsdl2 libstb
  meshoptimizer nlohmann-json3 pugixml rapidjson utfcpp zlib)

# Debian takes out the libraries that Assimp comes with. These are their own packages' copies.
restore_assimp_contrib() {
  local contrib=$sources/assimp/contrib
  ln -s ../../pugixml "$contrib/pugixml"
  ln -s ../../rapidjson "$contrib/rapidjson"
  ln -s ../../utfcpp "$contrib/utf8cpp"
  ln -s ../../libstb "$contrib/stb"
  ln -s ../../zlib/contrib/minizip "$contrib/unzip"
  # It takes out the version resources too, which only a DLL uses.
  touch "$sources/assimp/code/res/assimp.rc"
}

fetch_sources() {
  need dpkg-dev
  say "fetching the sources of: ${source_packages[*]}"
  apt_from "$sources/debian" deb-src trixie source --download-only "${source_packages[@]}"
  local name options
  for name in "${source_packages[@]}"; do
    # Debian's patches to Assimp only make it look for shared libraries.
    options=(--no-check --no-copy)
    if [[ $name == assimp ]]; then options+=(--skip-patches); fi
    dpkg-source "${options[@]}" --extract "$sources/debian/$name"_*.dsc "$sources/$name"
  done
  mkdir -p "$sources/assimp/code/res"
  restore_assimp_contrib
  rm -r "$sources/debian"
}

# install_library FOLDER [CMAKE OPTIONS]
install_library() {
  local scratch=$libraries/scratch-${1##*/}
  say "building ${1##*/} for $platform"
  cmake -S "$1" -B "$scratch" "${platform_options[@]}" -DCMAKE_INSTALL_PREFIX="$libraries" \
    -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF --no-warn-unused-cli -Wno-dev \
    -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG -w -ffp-contract=off' "${@:2}"
  cmake --build "$scratch" --target install --parallel "$cores"
  rm -r "$scratch"
}

# Debian's `copyright` also covers the code that a library has taken from others.
install_licences() {
  local name folder
  for name in "${source_packages[@]}"; do
    [[ $name != doctest ]] || continue # it is only in the tests
    folder=$libraries/share/licences/$name
    mkdir -p "$folder"
    cp "$sources/$name/debian/copyright" "$folder/copyright.txt"
    find "$sources/$name" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' \) -exec cp {} "$folder" \;
  done
  mkdir -p "$libraries/share/licences/"{runtime,scanlight}
  cp "$root/LICENSE" "$libraries/share/licences/scanlight"
  for name in "${!runtime_licences[@]}"; do
    cp "${runtime_licences[$name]}" "$libraries/share/licences/runtime/$name.txt"
  done
}

install_sdl() {
  if [[ $platform == macos ]]; then
    # It needs Apple's frameworks, which only a Mac has. Its headers are enough to compile against.
    mkdir -p "$libraries"/{include,lib/cmake/SDL2}
    cp "$root/tools/platforms/libraries/sdl2-config.cmake" "$libraries/lib/cmake/SDL2"
    cp -r "$sources/libsdl2/include" "$libraries/include/SDL2"
  else
    install_library "$sources/libsdl2" -DSDL_{SHARED,TEST,VULKAN}=OFF -DSDL2_DISABLE_SDL2MAIN=ON "${sdl_options[@]}"
  fi
}

build_libraries() {
  # SDL's many checks keep only one core busy, so the others are built meanwhile.
  install_sdl &
  install_library "$root/tools/platforms/libraries" -DSOURCES="$sources"
  install_library "$sources/glm" -DGLM_TEST_ENABLE=OFF
  install_library "$sources/fast-float"
  install_library "$sources/nlohmann-json3" -DJSON_BuildTests=OFF
  install_library "$sources/cli11" -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
  install_library "$sources/doctest" -DDOCTEST_WITH_{TESTS,MAIN_IN_STATIC_LIB}=OFF
  install_library "$sources/highway" -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF
  install_library "$sources/meshoptimizer"
  install_library "$sources/libdeflate" -DLIBDEFLATE_BUILD_{SHARED_LIB,GZIP}=OFF
  install_library "$sources/assimp" -DCMAKE_PROJECT_Assimp_INCLUDE="$root/tools/platforms/libraries/assimp.cmake" \
    -DASSIMP_{BUILD_TESTS,BUILD_ZLIB,BUILD_USE_CCACHE,WARNINGS_AS_ERRORS}=OFF -DASSIMP_{NO_EXPORT,IGNORE_GIT_HASH}=ON \
    -DASSIMP_BUILD_MINIZIP=ON -DUNZIP_FOUND=ON -DUNZIP_INCLUDE_DIRS="$libraries/include/minizip" \
    -DUNZIP_LINK_LIBRARIES="$libraries/lib/libminizip.a;$libraries/lib/libz.a"
  wait $!
  install_licences
}
