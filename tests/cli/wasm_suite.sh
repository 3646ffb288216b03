#!/usr/bin/env bash
# The public benchmarks and faulty programs on V8.
source "$(dirname "$0")/lib.sh"
source "$ROOT/tests/engines/lib.sh"
need node wasm-validate
need_suite

check wasm files "$SUITE"/benchmarks/{core,float,mem,mixed}/*.bril \
  "$SUITE"/test/interp/{bitcast,char,core,float,mem,mixed,ssa}/*.bril \
  "$SUITE"/test/interp-error/{char-error/*,core-error/divide_by_zero,mem-error/[dflou]*}.bril
