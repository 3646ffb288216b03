#!/usr/bin/env bash
# An input that changes while the output is being written gives the first contents' result.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

# Each is far more than a pipe holds, so the writer has to wait for its reader.
awk 'BEGIN { while (i++ < 60000) printf "@global_variable_%d = global i32 %d\n", i, i }' >first.ll
awk 'BEGIN { printf "@main {"; while (i++ < 20000) printf "variable_%d: int = const %d;\n", i, i; print "}" }' \
  >first.bril

cut_short() { : >"$1"; }
rewrite() { tr a e <"first.${1#*.}" 1<>"$1"; }

for extension in ll bril; do
  sluice convert first.$extension >wanted
  for change in cut_short rewrite; do
    cp first.$extension input.$extension
    sluice convert input.$extension | { dd bs=1 count=1 status=none && $change input.$extension && cat; } >got
    expect_same got wanted
  done
done
