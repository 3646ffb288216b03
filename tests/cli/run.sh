#!/usr/bin/env bash
# The command lines of `run` and `brili`.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

cat >depth.bril <<'BRIL'
@main(n: int) {
  depth: int = call @down n;
  print depth;
}
@down(n: int): int {
  zero: int = const 0;
  one: int = const 1;
  done: bool = eq n zero;
  br done .bottom .deeper;
.bottom:
  ret zero;
.deeper:
  less: int = sub n one;
  below: int = call @down less;
  depth: int = add below one;
  ret depth;
}
BRIL

expect_output 2 sluice run depth.bril 2 -p
expect_equal "$(<stderr)" "total_dyn_inst: 23"
expect_output 2 sluice run - 2 <depth.bril
expect_error 'put `-` before the arguments' sluice run 2 <depth.bril
expect_output 1000000 sluice run depth.bril 1000000

# A negative number is an argument, and this one recurses without end.
expect_status 2 sluice run --max-stack 8 depth.bril -5
expect_contains stderr "depth.bril:14:3: error: stack overflow"
expect_contains stderr "limited to 8 MiB"
if [[ -z ${SLUICE_SANITIZE:-} ]]; then
  (ulimit -v 100000 && expect_status 2 sluice run depth.bril -5)
  expect_contains stderr memory
fi
expect_status 2 sluice run --max-steps 100 depth.bril 1000
expect_status 2 sluice run depth.bril
expect_contains stderr "expected 1; got 0"
expect_error "is for the interpreter" sluice run -p --on wasm depth.bril 2
expect_error "only IR for wasm32-wasi can be run" sluice run - <<<'define void @main() { ret void }'

ln -s "$SLUICE" brili
sluice convert depth.bril -o depth.json
expect_output 2 ./brili 2 -p <depth.json
expect_equal "$(<stderr)" "total_dyn_inst: 23"
expect_status 2 ./brili two <depth.json
expect_status 2 ./brili <<<'@main { zero: int = const 0; q: int = div zero zero; }'
expect_equal "$(<stderr)" 'error: division by zero'

for program in "$ROOT"/bench/programs/*.bril; do
  read -ra arguments <<<"$(sed -n 's/^# ARGS://p' "$program")"
  for level in -O0 -O1 -O2; do
    sluice opt "$level" --verify-each "$program" -o optimised.bril
    expect_output "$(<"${program%.bril}.out")" sluice run -p optimised.bril "${arguments[@]}"
    count=$(<stderr)
    expect_output "$(<"${program%.bril}.out")" sluice run -p "$level" "$program" "${arguments[@]}"
    expect_equal "$(<stderr)" "$count"
  done
done
expect_error "--skip needs -O or --passes" sluice run --skip licm optimised.bril
expect_error "--remarks needs -O or --passes" sluice compile --target wat --remarks optimised.bril
