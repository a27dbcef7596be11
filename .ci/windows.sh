#!/usr/bin/env bash
# Builds the tool for Windows, and runs the end-to-end tests that need no workspace under Wine.
# Arguments go to the test harness. It needs Wine and MinGW, and on Debian it installs them.
set -euo pipefail
cd "$(dirname "$0")/.."
source .ci/toolchains.sh

# The preloader reserves the addresses that Wine needs. Without it a start can fail at random.
if command -v dpkg > /dev/null; then
    install_debian wine wine64 wine64-preloader gcc-mingw-w64-x86-64-win32
fi

export WINEPREFIX="$PWD/target/wine" WINEARCH=win64 WINEDEBUG=-all LC_ALL=C.UTF-8
# No .NET, no browser, no menu entries, and no debugger when a program crashes.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d'
mkdir -p "$WINEPREFIX"
# This ends only what runs in our own prefix.
trap 'wineserver --kill || true' EXIT
wine wineboot 2> /dev/null

# Rust's standard library needs this one function, which Wine 8 lacks.
library="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
test -e "$library" || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'END'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *data, SIZE_T length) {
    return RtlGenRandom(data, length);
}
END

export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=wine
# There is no rustc under Wine, so the tests cannot compile their actor themselves.
mingw_cargo build --locked --package xtask --example test-actor
export XTASK_TEST_ACTOR="Z:$PWD/target/declared/$mingw_target/debug/examples/test-actor.exe"
XTASK_TEST_NO_SKIPS=1 mingw_cargo test --locked --package xtask --test windows -- "$@"
