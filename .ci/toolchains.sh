# Installs the other compilers that CI needs. Defines `old_rustc`, `cross_targets`, and three
# Cargos: `cross_cargo` for those targets, `declared_cargo` of the tool's oldest Rust, and
# `mingw_cargo`, which also links for Windows.

cross_targets=(x86_64-pc-windows-msvc aarch64-apple-darwin)
mingw_target=x86_64-pc-windows-gnu
declared=$(sed -n 's/^rust-version = "\(.*\)"/\1.0/p' xtask/Cargo.toml)
# Nobody steps through these builds, and they are quicker without.
export CARGO_PROFILE_DEV_DEBUG=false

if command -v micromamba > /dev/null; then
    toolchains="${XDG_CACHE_HOME:-$HOME/.cache}/xtask-ci"
    provide() {
        local prefix="$toolchains/$1"
        shift
        test -e "$prefix/complete" && return
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
        touch "$prefix/complete"
    }
    cross_packages=("${cross_targets[@]/#/rust-std-}")
    provide old rust=1.73.0
    provide 1.94.0 rust=1.94.0 "${cross_packages[@]/%/=1.94.0}"
    provide "$declared" "rust=$declared" "rust-src=$declared"
    provide actionlint actionlint
    export PATH="$PATH:$toolchains/actionlint/bin"
    old_rustc="$toolchains/old/bin/rustc"
    cross_cargo() { PATH="$toolchains/1.94.0/bin:$PATH" CARGO_TARGET_DIR=target/cross cargo "$@"; }
    declared_cargo() {
        PATH="$toolchains/$declared/bin:$PATH" CARGO_TARGET_DIR=target/declared cargo "$@"
    }
    # conda-forge has no standard library for MinGW, so it is built from its source.
    mingw_cargo() (
        export RUSTC_BOOTSTRAP=1
        rustlib="$toolchains/$declared/lib/rustlib"
        mkdir -p "$rustlib/$mingw_target/lib"
        for object in rsbegin rsend; do
            "$toolchains/$declared/bin/rustc" --target "$mingw_target" --emit obj \
                "$rustlib/src/rust/library/rtstartup/$object.rs" \
                -o "$rustlib/$mingw_target/lib/$object.o"
        done
        declared_cargo -Zbuild-std=std,panic_unwind "$1" --target "$mingw_target" "${@:2}"
    )
else
    rustup component add clippy rustfmt
    rustup toolchain install 1.73.0 --profile minimal
    rustup toolchain install "$declared" --profile minimal --target "$mingw_target"
    rustup target add "${cross_targets[@]}"
    old_rustc=$(rustup which --toolchain 1.73.0 rustc)
    cross_cargo() { cargo "$@"; }
    declared_cargo() { CARGO_TARGET_DIR=target/declared cargo "+$declared" "$@"; }
    mingw_cargo() { declared_cargo "$1" --target "$mingw_target" "${@:2}"; }
fi

# Installs those of the Debian packages that are missing.
install_debian() {
    if dpkg --status "$@" &> /dev/null; then return; fi
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then apt=(sudo "${apt[@]}"); fi
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "$@" > /dev/null
}

# Installs the programs that the tests need and the machine lacks. Each is given with its package.
provide_programs() {
    local pair missing=()
    for pair in g++:g++ javac:default-jdk-headless node:nodejs python3:python3 sccache:sccache \
        tmux:tmux xclip:xclip Xvfb:xvfb zsh:zsh; do
        command -v "${pair%:*}" > /dev/null || missing+=("${pair#*:}")
    done
    if ((${#missing[@]})); then install_debian "${missing[@]}"; fi
}
