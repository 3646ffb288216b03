#!/usr/bin/env bash
# Bril compiled to LLVM IR and built by clang, against the interpreter.
source "$(dirname "$0")/lib.sh"
need python3 clang-19 clang-14
engines=$ROOT/tests/engines

python3 "$engines/native.py" "$engines"/{faults,programs}/*.bril "$engines/floats.bril"
python3 "$engines/native.py" -O2 --random 10
cd "$TMP"

# build FILE [CLANG...]: as a user would.
build() {
  program=$1
  sluice compile "$program" -o program.ll
  "${@:2}" -Wno-override-module program.ll -o program
}

# expect_as_interpreter ARG...: the same output, status and first line of the message.
expect_as_interpreter() {
  local status=0
  sluice run -- "$program" "$@" >wanted 2>message || status=$?
  expect_status $status ./program "$@"
  expect_equal "$(<stdout) $(<stderr)" "$(<wanted) $(head -n 1 message)"
}

echo '@main(i: int, f: float, b: bool, c: char) { print i f b c; }' >arguments.bril
build arguments.bril clang-14 -O2
for int in -5 +7 010 1e3 2.0 2.5 9223372036854775807 9223372036854775808 -9223372036854775808 \
  -9223372036854775809 99999999999999999999 1e19 0x10 ' 1' '' - Infinity; do
  expect_as_interpreter "$int" 1 true a
done
for float in -0 -.5 5. 1e-7 1e999 -Infinity inf NaN 0x1p3 1e . 0.000003814697265625 9999999999.99998 \
  1e153 1e-10 4.9e-324 0.99999999999999994 -123456.789 2.5e17; do
  expect_as_interpreter 1 "$float" false é
done
for char in 😀 € '%' '' ab $'\xc0\x80' $'\xed\xa0\x80' $'\x80' $'\xe2\x82'; do
  expect_as_interpreter 1 1 true "$char"
done
expect_as_interpreter 1 1 TRUE a
expect_as_interpreter 1 1

build "$engines/depth.bril" clang-19 -O0
expect_as_interpreter 1000000
expect_status 2 ./program -1
expect_contains stderr 'stack overflow at a call depth of 8388608'
# With less of a stack than it asks for, it still ends in that message.
expect_status 2 bash -c 'ulimit -v 200000 && ./program -1'
expect_contains stderr 'stack overflow'

python3 "$ROOT/tests/tools/wide_shapes.py" dispatch bril 300 >wide.bril
build wide.bril clang-19 -O0
expect_contains program.ll 'call i64 @sluice.open_frame'
expect_as_interpreter 7

expect_error 'needs a @main' sluice compile --target llvm <<<'@f {}'
