#!/usr/bin/env bash
# A signal, sent by strace at a chosen system call, leaves OUT as it was and nothing beside it.
source "$(dirname "$0")/lib.sh"
need strace
strace -o /dev/null true || skip "this system does not let strace trace"
mkdir "$TMP/out"
cd "$TMP/out"
"$SLUICE_BUILD/generate_bril" shape diamonds 30000 >../large.bril
echo precious >out.bril

# kill_at SIGNAL CALL OCCURRENCE
kill_at() {
  expect_status $((128 + $(kill -l "$1"))) strace -o ../trace -e inject="$2:signal=$1:when=$3" \
    sluice convert -j1 ../large.bril --to json -o out.bril
  expect_equal "$(<out.bril)" precious
  expect_equal "$(ls -A)" out.bril
}

kill_at TERM write 2
grep -q 'O_TMPFILE.* = [0-9]' ../trace || skip "this file system has no nameless files"
kill_at KILL write 2
kill_at TERM linkat 1
