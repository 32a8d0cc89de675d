# shellcheck shell=bash
# Shared by the scripts that test another platform. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/../tools/platforms/platforms.sh"
native=$root/build/release/bin
build_options=(-DSCANLIGHT_TESTS=ON -DSCANLIGHT_WARNINGS_AS_ERRORS=ON)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The programs for this system are what the others are compared with.
build_reference() {
  need "${engine_packages[@]}" "${test_packages[@]}"
  build release all -DSCANLIGHT_TESTS=ON 2>"$scratch/log" || { cat "$scratch/log"; exit 1; }
}

# with_display COMMAND...
with_display() { xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24 -noreset' "$@"; }

# A Windows of its own, whose programs take their Unix file names as UTF-8.
use_wine() {
  need wine wine64 unzip
  export WINEPREFIX=$cache/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  once "$WINEPREFIX" wineboot --init
  wineserver --wait
}
