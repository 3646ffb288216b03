#!/usr/bin/env bash
# `sluice reduce` gives a test only well-formed programs, and few of them.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
mkdir candidates
export TMPDIR=$TMP/candidates

{
  echo '# ARGS: 3'
  echo '@main(v0: int) {'
  for i in {1..300}; do
    echo "  v$i: int = $( ((i == 170)) && echo mul || echo add) v$((i - 1)) v$((i / 2));"
  done
  echo '  print v300;'
  echo '}'
} >long.bril
cat >has-product.sh <<'SH'
echo >>runs
sluice check "$1" || echo "$1" >>ill-formed
grep -q mul "$1"
SH
expect_status 0 sluice reduce long.bril --test 'sh has-product.sh' -o small.bril
expect_equal "$(<small.bril)" '# ARGS: 3
@main(v0: int) {
  v170: int = mul v0 v0;
}'
[[ ! -e ill-formed ]] || fail "a candidate was not well formed"
(($(wc -l <runs) <= 100)) || fail "it took $(wc -l <runs) runs"
expect_contains stderr "from 301 instructions to 1, in $(wc -l <runs) runs"
expect_equal "$(ls candidates)" ''

sluice convert long.bril -o long.json
expect_status 0 sluice reduce long.json --test "grep -q '\"op\": \"mul\"'" --max-runs 5
expect_contains stdout '"functions"'
expect_contains stderr 'That is the limit'
expect_error 'nothing to reduce' sluice reduce long.bril --test false -o never.bril
[[ ! -e never.bril ]] || fail "a failure left an output"
