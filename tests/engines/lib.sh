# shellcheck shell=bash disable=SC2034
# What the tests of the two engines share. Source it after tests/cli/lib.sh.
ENGINES=$ROOT/tests/engines
EXAMPLE_GRAPHS=$ROOT/tests/filecheck/structure/examples.bril

check() { node "$ENGINES/check.mjs" "$@"; }

# expect_as_interpreter ENGINE FILE [ARG...]: the same output and exit status.
expect_as_interpreter() {
  local status=0
  sluice run "${@:2}" >"$TMP/wanted" 2>/dev/null || status=$?
  expect_status $status sluice run --on "$@"
  expect_same "$TMP/wanted" "$TMP/stdout"
}
