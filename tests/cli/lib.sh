# Sourced by each test script. It stops at the first failure, and sets:
#   ROOT          the checkout
#   SLUICE        the program, which is also on PATH as `sluice` (default: build/sluice)
#   SLUICE_BUILD  the build folder, where the programs of tests/tools are
#   TMP           a scratch folder, removed at the end
set -Eeuo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
SLUICE=$(realpath "${SLUICE:-$ROOT/build/sluice}")
SLUICE_BUILD=${SLUICE_BUILD:-$(dirname "$SLUICE")}
TMP=$(mktemp -d)
PATH=$(dirname "$SLUICE"):$PATH
export ROOT SLUICE SLUICE_BUILD TMP
export LC_ALL=C.UTF-8 PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1
# A sanitizer's report must not pass for one of the program's own exit statuses.
export ASAN_OPTIONS=${ASAN_OPTIONS:-exitcode=99} UBSAN_OPTIONS=${UBSAN_OPTIONS:-exitcode=99}
trap 'rm -rf "$TMP"' EXIT
trap '[[ $BASH_SUBSHELL != 0 ]] || echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

fail() {
  echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
  exit 1
}

skip() {
  echo "skipped: $*"
  exit 77
}

# left_out WHAT: says that the test goes on without some of its cases. CI must run them all.
left_out() {
  [[ ${CI:-} != true ]] || fail "CI may leave nothing out: $*"
  echo "left out: $*"
}

# With $SKIPPED_PASS set, `sluice opt` runs without that pass: see every_pass_matters.sh.
if [[ ${SKIPPED_PASS:-} ]]; then
  sluice() {
    [[ $1 != opt ]] || set -- "$@" --skip "$SKIPPED_PASS"
    command sluice "$@"
  }
fi

# need PROGRAM...: skips the test unless each is installed.
need() {
  local program
  for program; do command -v "$program" >/dev/null || skip "$program is not installed"; done
}

# Skips the test without the public Bril suite; else sets SUITE to its folder.
need_suite() {
  SUITE=${SLUICE_SHARED:-$ROOT/../shared}/bril/suite
  [[ -d $SUITE ]] || skip "the public Bril suite is not in \$SLUICE_SHARED/bril/suite"
}

# expect_status N COMMAND...: runs it, leaving its output in $TMP/stdout and $TMP/stderr.
expect_status() {
  local wanted=$1 status=0
  shift
  "$@" >"$TMP/stdout" 2>"$TMP/stderr" || status=$?
  [[ $status == "$wanted" ]] || fail "\`$*\` exited with $status, not $wanted: $(<"$TMP/stderr")"
}

# expect_contains FILE TEXT
expect_contains() {
  cat "$1" >"$TMP/.searched"
  grep -qF -- "$2" "$TMP/.searched" || fail "expected \`$2\` in: $(head -c 2000 "$TMP/.searched")"
}

# expect_error TEXT COMMAND...: it exits with 1, and says TEXT on standard error.
expect_error() {
  expect_status 1 "${@:2}"
  expect_contains "$TMP/stderr" "$1"
}

# expect_equal ACTUAL WANTED
expect_equal() {
  [[ $1 == "$2" ]] || fail "got \`$1\`, not \`$2\`"
}

# expect_output TEXT COMMAND...: it succeeds and prints TEXT, give or take final newlines.
expect_output() {
  expect_status 0 "${@:2}"
  expect_equal "$(<"$TMP/stdout")" "$1"
}

# expect_same FILE FILE: the status of a <(command) is lost, so one that prints nothing has failed.
expect_same() {
  local first=$1 second=$2
  if [[ -p $1 || -p $2 ]]; then
    first=$TMP/.first second=$TMP/.second
    cat "$1" >"$first"
    cat "$2" >"$second"
    [[ -s $first ]] || fail "there is nothing to compare"
  fi
  cmp -s "$first" "$second" || fail "$1 and $2 differ: $(diff "$first" "$second" | head -20)"
}

# Skips the test unless tests/web/browser.js can start Chromium.
need_browser() {
  need node "${CHROMIUM:-chromium}"
  [[ -d $ROOT/node_modules/playwright-core ]] || skip "run \`npm ci\` first"
}
