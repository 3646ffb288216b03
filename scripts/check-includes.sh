#!/usr/bin/env bash
# Checks that the folders include each other in one direction only.
set -euo pipefail
cd "$(dirname "$0")/.."

# A folder may include itself, the public headers, and the folders before it in its list. Names
# joined by a comma have one rank, and know nothing of each other. A folder's own headers lie below
# its subfolders, and its own sources above them.
order='
src               support graph ir analysis pass format interp,target report,testing api
src/graph         layout
src/pass          edit ssa value,cfg memory loop,call lower
src/format        bril,llvm
src/format/bril   read write
src/format/llvm   read write
src/target        wasm,miden bril
src/report        values lint table,picture compare viewer
src/testing       generate,shrink
'

find include src -name '*.[ch]' -exec awk -v order="${order//$'\n'/;}" '
  BEGIN {
    for (line = split(order, lines, ";"); line; line--)
      for (i = split(lines[line], ranks, " "); i > 1; i--)
        for (j = split(ranks[i], names, ","); j; j--) rank[ranks[1] "/" names[j]] = i
  }
  function refuse(why) { printf "%s:%d: error: %s\n", FILENAME, FNR, why; failed = 1 }
  FNR == 1 { depth = split(FILENAME, path, "/") }
  /^# *include *"/ {
    split($0, quoted, "\"")
    other_depth = split("src/" quoted[2], parts, "/")
    if (other_depth == 2 && path[1] == "src") next
    if (path[1] == "include" || path[2] == "cli") { refuse("only public headers may be used"); next }
    shared = "src"
    for (i = 2; i < depth && i < other_depth && path[i] == parts[i]; i++) shared = shared "/" path[i]
    own = shared "/" path[i]
    other = shared "/" parts[i]
    if (i == other_depth || (i == depth && FILENAME ~ /\.c$/)) next
    if (i == depth) refuse("a header of " shared " may not include " other)
    else if (!(own in rank) || !(other in rank)) refuse("no rank is known for " own " or " other)
    else if (rank[other] >= rank[own]) refuse(own " may not include " other)
  }
  END { exit failed }' {} +
