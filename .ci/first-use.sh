# In a clone under the folder $1: the README's walk-through, and both ways to install.
# It tests the last commit, not uncommitted changes.
set -euo pipefail
scratch=$1

# Users may edit the templates, so only here are they held to the built-in ones.
cargo test --quiet --workspace --bin xtask -- --ignored the_built_in_templates | grep '1 passed'

git clone --quiet . "$scratch/clone"
# Borrowing the built dependencies saves minutes.
mkdir "$scratch/clone/target"
cp -a target/xtask target/debug "$scratch/clone/target"
cd "$scratch/clone"

# Between the markers, `sh` blocks are run. A `rust` block's first line names a file, which it
# replaces, or whose `main` it finishes.
awk '/<!-- walk-through -->/ { inside = !inside }
     !inside { next }
     /^```sh/ { code = 1; next }
     /^```rust/ { getline; print (/At the end/ ? "finish_main " : "cat > ") $NF " <<\"END\""; code = 2; next }
     /^```/ { if (code == 2) print "END"; code = 0 }
     code' README.md > "$scratch/walk-through.sh"
finish_main() { sed -i '/let mut out = /r /dev/stdin' "$1"; }
export -f finish_main
# CI has no clipboard and no browser, so scripts stand in for them.
mkdir "$scratch/bin"
printf '#!/bin/sh\ncat > "%s/clipboard.rs"\n' "$scratch" > "$scratch/bin/xclip"
printf '#!/bin/sh\n' > "$scratch/bin/browser"
chmod +x "$scratch"/bin/*
BROWSER=browser PATH="$scratch/bin:$PATH" bash -eux "$scratch/walk-through.sh"

# Usage: paste_into_rustc FILE INPUT ANSWER
paste_into_rustc() {
    rustc --edition 2021 -O -D warnings "$1" -o "$scratch/pasted"
    test "$("$scratch/pasted" <<< "$2")" = "$3"
}
paste_into_rustc "$scratch/clipboard.rs" 7 NO
paste_into_rustc crates/cf-50-a/src/main.rs "2 4" 4

install=(cargo install --quiet --locked --debug --target-dir "$PWD/target")
"${install[@]}" --root "$scratch/from-git" --git "file://$PWD" xtask
# The manual's recipe, for packages that no registry has.
cargo package --quiet --package 'xtask*' --no-verify --allow-dirty
mkdir "$scratch/packages"
for archive in target/package/xtask-*.crate; do tar -xf "$archive" -C "$scratch/packages"; done
patches=()
for library in "$scratch"/packages/xtask-[a-z]*; do
    name=$(basename "${library%-*}")
    patches+=(--config "patch.crates-io.$name.path='$library'")
done
cargo install --quiet --debug --target-dir "$PWD/target" --root "$scratch/from-archive" \
    --path "$scratch"/packages/xtask-[0-9]* "${patches[@]}"

# The installed tool must need neither its source nor a workspace.
rm -r xtask templates benchmarks "$scratch/packages"
sed -i 's|^members = .*|members = ["crates/*"]|' Cargo.toml
for way in from-git from-archive; do
    tool="$scratch/$way/bin/xtask"
    "$tool" new "$way"
    touch "testdata/$way/1.in" "testdata/$way/1.out"
    "$tool" judge "$way"
    (cd "$scratch" && "$tool" judge --command cat --tests "clone/testdata/$way")
done
