#!/usr/bin/env bash
# rust.sh CRATE: holds the WebAssembly back end against rustc's. CRATE is the folder of a cdylib that
# exports a function `run`, whose result must be the same both ways.
source "$(dirname "$0")/../cli/lib.sh"
target=wasm32-unknown-unknown
cd "$1"
export CARGO_PROFILE_RELEASE_LTO=fat RUSTFLAGS="-C no-prepopulate-passes -A warnings"
cargo rustc --quiet --release --target $target -- --emit=llvm-ir,link
made=("${CARGO_TARGET_DIR:-target}/$target"/release/deps/*.ll)

result() {
  node -p 'new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1]))).exports.run()' "$1"
}

for level in -O0 -O2; do
  sluice compile "${made[0]}" $level -o "$TMP/ours.o"
  wasm-ld-19 --no-entry --export=run -z stack-size=1048576 "$TMP/ours.o" -o "$TMP/ours.wasm" \
    "$(rustc --print target-libdir --target $target)"/libcompiler_builtins-*.rlib
  wasm-validate "$TMP/ours.wasm"
  expect_same <(result "$TMP/ours.wasm") <(result "${made[0]%.ll}.wasm")
  echo "$level: right"
done
