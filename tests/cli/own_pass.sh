#!/usr/bin/env bash
# `sluice test`: mistakes are found and shrunk, and correct passes are left in peace.
source "$(dirname "$0")/lib.sh"
need python3
cd "$TMP"
optimise="$(python3 -c 'import sys; print(sys.executable)') -S $ROOT/tests/mistakes/optimise.py"
export PYTHONDONTWRITEBYTECODE='' PYTHONPYCACHEPREFIX=$TMP/cache

expect_status 0 sluice test --pass "$optimise lvn copies fold stores dce constants licm" --random 12
expect_contains stdout '12 random programs kept'
expect_status 0 sluice test --pass cat --random 60
expect_contains stdout '60 random programs kept'
expect_status 0 sluice test --pass cat --random 20 --extensions char,ssa,speculation,dynamic

expect_status 1 sluice test --pass "$optimise fold-rounds-down" -o small.bril
expect_contains stdout 'The first instruction whose value differs'
grep -qE 'before: .* = div .* gives' stdout || fail "the division is not named: $(<stdout)"
(($(grep -c ';' small.bril) <= 4)) || fail "it is not small: $(<small.bril)"
cp small.bril found.bril
expect_status 1 sluice test --pass "$optimise fold-rounds-down" found.bril
expect_status 0 sluice test --pass "$optimise fold" found.bril -o none.bril
[[ ! -e none.bril ]] || fail "nothing failed, but a program was written"

# Files get their arguments and their imports, and are counted as brench counts them.
printf '@twice(n: int): int { r: int = add n n; ret r; }\n' >library.bril
printf 'from "library.bril" import @twice;\r\n# ARGS: 21\r\n@main(n: int) {
  dead: int = const 1; r: int = call @twice n; print r; }\n' >user.bril
expect_status 0 sluice test --pass "$optimise dce" user.bril library.bril
grep -qE '^user.bril +5 +4 +0.800$' stdout || fail "wrong counts: $(<stdout)"
expect_contains stdout 'library.bril not tried'
expect_error 'no program could be tried' sluice test --pass cat library.bril
expect_error 'missing.bril' sluice test --pass cat user.bril missing.bril
expect_error 'is an input' sluice test --pass cat user.bril -o user.bril

# A pass in JavaScript rounds long integers, as the reference interpreter does.
expect_status 0 sluice test --random 12 \
  --pass "sed -E 's/9007199254740993/9007199254740992/; s/: -0\.0/: 0/; s/([0-9]{16})[0-9]{3}/\1000/'"

# finding TEXT COMMAND [OPTION...]
finding() {
  expect_status 1 sluice test --pass "${@:2}"
  expect_contains stdout "$1"
}
finding 'the pass was not found' ./no-such-pass
finding 'the pass exited with status 3' 'echo trouble >&2; exit 3'
expect_contains stdout trouble
# Shrinking keeps to one crash, though a smaller program has another.
finding KeyError "awk '/alloc/ {e = \"KeyError\"} /const/ {c = 1} {print}
  END {if (e || !c) {print e ? e : \"StopIteration\" > \"/dev/stderr\"; exit 1}}'"
# shellcheck disable=SC2016
finding 'killed by signal 11' 'kill -SEGV $$'
finding 'the pass did not end within 1 s' 'sleep 100' --timeout 1
finding 'the pass did not stop writing' yes
finding 'the pass wrote nothing' true
finding 'is not Bril' 'echo debugging; cat'
finding 'the result is not well formed' 'sed s/\"int\"/\"bool\"/'
finding 'the result faults' 'sed s/\"free\"/\"print\"/' --extensions memory
expect_error "no extension called 'floats'" sluice test --pass cat --extensions floats
