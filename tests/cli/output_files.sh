#!/usr/bin/env bash
# OUT appears whole or not at all.
source "$(dirname "$0")/lib.sh"
mkdir "$TMP/out"
cd "$TMP/out"
good=$ROOT/examples/squares.bril
sluice opt "$good" -o ../wanted.bril
"$SLUICE_BUILD/generate_bril" shape diamonds 30000 >../large.bril
echo '@main { oops }' >../bad.bril

# The folder holds only out.bril, as it was.
expect_untouched() {
  expect_equal "$(ls -A)" out.bril
  expect_equal "$(<out.bril)" precious
}

echo precious >out.bril
expect_status 1 sluice opt ../bad.bril -o out.bril
expect_status 1 sluice opt ../bad.bril -o new.bril
expect_untouched

# A limit on file size fails a write just as a full disk does.
(ulimit -f 64 && expect_error 'cannot write out.bril' sluice convert ../large.bril -o out.bril)
expect_untouched
expect_error 'No space left' sluice opt "$good" -o /dev/full
expect_error 'standard output: No space left' bash -c 'sluice passes >/dev/full'
expect_error 'cannot write nowhere/out.bril' sluice opt "$good" -o nowhere/out.bril
expect_error 'Is a directory' sluice opt "$good" -o .

if [[ ! ${SLUICE_SANITIZE:-} ]]; then
  (ulimit -v 16000 && expect_error 'out of memory' sluice opt ../large.bril -o out.bril)
  expect_untouched
fi

# A reader that goes away ends the program without a message.
expect_equal "$(env --default-signal=PIPE sluice convert ../large.bril 2>../stderr | head -c 1 || true)" @
expect_same ../stderr /dev/null

cp ../large.bril own.bril
sluice opt own.bril -o own.bril
expect_same own.bril <(sluice opt ../large.bril)

# Only a program may take a program's place, and a name must not promise what is not written.
cp "$good" program
expect_error 'would be lost' sluice analyze dom program -o ./program
expect_error 'would be lost' sluice graph cfg -o program <program
expect_same program "$good"
expect_error 'use `sluice opt`' sluice view "$good" -o out.bril
expect_error 'use `sluice compile`' sluice opt "$good" -o out.WASM
expect_error llvm-as sluice opt "$good" -o out.bc

chmod 640 out.bril
ln -s out.bril link.bril
sluice opt "$good" -o link.bril
expect_same out.bril ../wanted.bril
expect_equal "$(stat -c '%a %F' out.bril link.bril)" $'640 regular file\n777 symbolic link'
ln -s ../made.bril dangling.bril
(umask 077 && sluice opt "$good" -o dangling.bril)
expect_equal "$(stat -c %a ../made.bril)" 600
ln -s circle.bril circle.bril
expect_error 'symbolic links' sluice opt "$good" -o circle.bril
if [[ $EUID != 0 ]]; then
  chmod 444 out.bril
  expect_error 'Permission denied' sluice convert "$good" -o out.bril
fi

echo first >log
sluice opt "$good" -o /dev/stdout >>log
expect_same log <(echo first && cat ../wanted.bril)
mkfifo pipe
cat pipe >piped &
sluice opt "$good" -o pipe
wait
expect_same piped ../wanted.bril
