#!/usr/bin/env bash
# Compiled Miden Assembly on the real VM, against the interpreter.
source "$(dirname "$0")/lib.sh"
source "$ROOT/tests/engines/lib.sh"
need node npm

expect_error "sluice install-miden" env SLUICE_MIDEN="$TMP/none" "$SLUICE" run --on miden \
  "$ENGINES/depth.bril" 1
mkdir "$TMP/project" && echo '{}' >"$TMP/project/package.json"
expect_error "other npm packages" env SLUICE_MIDEN="$TMP/project" "$SLUICE" install-miden
expect_equal "$(<"$TMP/project/package.json")" '{}'

[[ -z ${SLUICE_SANITIZE:-} ]] || skip "the VM is slow, and runs in the build without sanitizers"
export SLUICE_MIDEN=${SLUICE_MIDEN:-$SLUICE_BUILD/miden}
if ! npm_config_fetch_retries=0 sluice install-miden >/dev/null 2>"$TMP/npm"; then
  grep -qE 'ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|ECONNRE|ETIMEDOUT|ENOTCACHED' "$TMP/npm" ||
    fail "$(<"$TMP/npm")"
  left_out "every run on the VM"
  skip "the Miden VM is not installed, and there is no network to fetch it from"
fi

forms=(--with=--form=auto --with=--form=linear)
check miden "${forms[@]}" --with=--passes=treeify paths "$EXAMPLE_GRAPHS" 10
check miden "${forms[@]}" --with=-O2 random 3 1

# Deeper than the VM may nest, and longer than one of its bodies may be.
"$SLUICE_BUILD/generate_bril" shape nest 520 >"$TMP/nest.bril"
expect_error "nest deeper" sluice compile "$TMP/nest.bril" --target masm --form tree
awk 'BEGIN { print "@main { x: int = const 3;"; while (i++ < 3400) print "x: int = add x x; print x;"; print "}" }' \
  >"$TMP/long.bril"
programs=("$ENGINES"/{programs,faults}/*.bril "$TMP/nest.bril" "$TMP/long.bril")
sample=("${SLUICE_SHARED:-}"/bril/suite/benchmarks/{core/hanoi,mem/quicksort,mem/sieve}.bril)
if [[ -f ${sample[0]} ]]; then
  programs+=("${sample[@]}")
else
  left_out "three benchmarks of the public Bril suite, which is not in \$SLUICE_SHARED"
fi
check miden files "${programs[@]}"

expect_as_interpreter miden "$ENGINES/programs/fault_in_loops.bril"
expect_contains "$TMP/stderr" "division by zero"
expect_as_interpreter miden "$ENGINES/depth.bril" 20000
