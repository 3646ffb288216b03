#!/usr/bin/env bash
# Real programs still verify, link and print the same after each level.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need clang-19 opt-19 python3
llvm=$ROOT/tests/llvm

# compile VARIANTS PROGRAM...
compile() {
  local program variant
  VARIANTS=$1 "$llvm/make-corpus" "$TMP" "${@:2}"
  for program in "${@:2}"; do
    for variant in $1; do
      [[ -s $TMP/$program.$variant.ll ]] ||
        left_out "$program.$variant, whose compiler or library is not installed"
    done
  done
}

compile "O0-debug frontend debug-llvm14 cross-x86_64-pc-windows-msvc cross-i686-pc-windows-msvc \
cross-armv7a-linux-gnueabihf cross-aarch64_be-linux-gnu" corners unwinding
compile frontend stb_image
compile frontend-debug uthash unwinding
"$llvm/campaign.py" files "$TMP"/*.ll

for file in "$TMP"/stb_image*.ll; do
  [[ -f $file ]] || continue
  sluice opt -j1 "$file" -o "$TMP/one"
  sluice opt -j7 "$file" -o "$TMP/many"
  expect_same "$TMP/one" "$TMP/many"
done

# Debug information changes no instruction.
code_of() { opt-19 -S -strip-debug | sed -nE '/^  /{s/, !.*| #[0-9]+//g;p}'; }
for file in "$TMP"/*.frontend-debug.ll; do
  sluice opt "$file" | code_of >"$TMP/with"
  opt-19 -S -strip-debug "$file" | sluice opt | code_of >"$TMP/without"
  expect_same "$TMP/with" "$TMP/without"
done
