#!/usr/bin/env bash
# Usage: fuzz.sh [bril|json|llvm]... [LIBFUZZER-OPTION...]
# Builds the fuzzers under ASan and UBSan, and runs each in turn, starting from the tests' inputs.
# What they learn stays in build-fuzz/corpus, except in a run with -seed, which tries the same
# inputs every time. An input that fails is left in build-fuzz/findings.
# $FUZZERS names a build that has the fuzzers already.
set -euo pipefail
cd "$(dirname "$0")/.."
sluice=${SLUICE:-build/sluice}
formats=()
while [[ ${1:--} != -* ]]; do
  formats+=("$1")
  shift
done
((${#formats[@]})) || formats=(bril json llvm)

if [[ ! ${FUZZERS:-} ]]; then
  CC=${CC:-clang-14} cmake -S . -B build-fuzz --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug \
    -DSLUICE_FUZZ=ON -DSLUICE_SANITIZE=address,undefined
  cmake --build build-fuzz -j "${JOBS:-$(nproc)}" --target fuzzers >/dev/null
fi

seeds=build-fuzz/seeds
rm -rf $seeds
mkdir -p $seeds/{bril,json,llvm} build-fuzz/findings
while read -r file; do
  name=${file//\//-}
  if [[ $file == *.ll ]]; then
    grep -av '^ *;' "$file" >"$seeds/llvm/$name" || true
  else
    grep -av '^ *#' "$file" >"$seeds/bril/$name" || true
    "$sluice" convert "$file" --to json -o "$seeds/json/$name" 2>/dev/null || true
  fi
done < <(find tests examples -name '*.bril' -o -name '*.ll')

# Programs with imports. Form feeds divide the program from the files "a" and "b".
for name in input a b; do
  cat tests/fuzz/imports/$name >>$seeds/bril/imports
  (exec -a bril2json "$sluice") <tests/fuzz/imports/$name >>$seeds/json/imports
  printf '\f' | tee -a $seeds/bril/imports >>$seeds/json/imports
done

# Random programs too, where the tests' generator has been built.
generator=$(dirname "$sluice")/generate_bril
if [[ -x $generator ]]; then
  for seed in {1..100}; do
    "$generator" random "$seed" >"$seeds/bril/random-$seed"
    "$sluice" convert "$seeds/bril/random-$seed" --to json -o "$seeds/json/random-$seed"
  done
fi
find $seeds -type f -size +8192c -delete

status=0
for format in "${formats[@]}"; do
  options=(-max_len=8192 -mutate_depth=3 -print_funcs=0)
  if [[ " $*" == *" -seed="* ]]; then
    # Neither addresses, which it would see in comparisons, nor a folder's order may steer it.
    printf '%s\n' "$seeds/$format"/* | LC_ALL=C sort | paste -sd, | tr -d '\n' >"$seeds/$format.list"
    options+=(-use_cmp=0 -timeout=300 "-seed_inputs=@$seeds/$format.list")
  else
    mkdir -p "build-fuzz/corpus/$format"
    options+=(-timeout=30 "build-fuzz/corpus/$format" "$seeds/$format")
  fi
  log=build-fuzz/$format.log
  if "${FUZZERS:-build-fuzz}/fuzz_$format" "${options[@]}" \
    -artifact_prefix="build-fuzz/findings/$format-" "$@" 2>"$log"; then
    echo "$format: $(tail -n 1 "$log")"
  else
    grep -av '^#[0-9]' "$log" | tail -n 80
    status=1
  fi
done
exit $status
