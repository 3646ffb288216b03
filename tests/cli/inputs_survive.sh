#!/usr/bin/env bash
# No command writes over a file that it read, except opt and convert over their main input.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
mkdir folder
echo 'from "lib.bril" import @f; @main { call @f; }' >main.bril
echo 'from "deep" import @g; @f { call @g; }' >lib.bril
echo '@g { nop; }' >folder/deep
ln -s folder/deep link
ln lib.bril hard.bril
before=$(cat main.bril lib.bril folder/deep)

for library in lib.bril hard.bril; do
  expect_error 'would be lost' sluice convert -I folder main.bril -o $library
  expect_error 'would be lost' sluice opt -I folder -o $library <main.bril
done
for command in opt convert 'analyze dom' 'graph cfg' view 'compile --target wat'; do
  read -ra words <<<"$command"
  expect_error 'would be lost' sluice "${words[@]}" -I folder main.bril -o folder/deep
  expect_error 'would be lost' sluice "${words[@]}" -I folder main.bril -o link
done
expect_error 'would be lost' bash -c 'sluice opt -I folder main.bril 1<>lib.bril'
expect_error 'would be lost' bash -c 'sluice analyze dom -I folder main.bril >>main.bril'
expect_error 'would be lost' sluice view -I folder lib.bril --against main.bril -o folder/deep
expect_error 'would be lost' sluice reduce -I folder main.bril --test true -o lib.bril
expect_error 'would be lost' sluice lint -I folder main.bril -o link
sluice analyze dom --json lib.bril -I folder >answer
expect_error 'would be lost' sluice analyze dom lib.bril -I folder --compare answer -o answer
for input in main.bril lib.bril; do
  expect_error 'would be lost' sluice test -I folder main.bril --pass false -o $input
done
expect_equal "$(cat main.bril lib.bril folder/deep)" "$before"

# The page shows the source that debug information names.
echo 'int x;' >x.c
expect_error 'would be lost' sluice view - -o x.c < <(sed "s|directory: \"/\"|directory: \"$TMP\"|" \
  "$ROOT/tests/filecheck/attributes/line_tables.ll")
expect_equal "$(<x.c)" 'int x;'

expect_status 0 sluice opt -I folder main.bril -o main.bril
