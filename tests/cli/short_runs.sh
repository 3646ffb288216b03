#!/usr/bin/env bash
# No level makes a run over 10% longer, even where loops end at once and their arms never run.
source "$(dirname "$0")/lib.sh"
need python3
cd "$ROOT/tests/bril"

executed() { sluice run -p "$@" 2>&1 >/dev/null | awk '{ print $NF }'; }

for run in 'slower_licm.bril 1000 '{0,1}' false' 'slower_batch.bril 1000 '{1,2,3,5}; do
  read -ra words <<<"$run"
  as_written=$(executed "${words[@]}")
  for level in -O1 -O2; do
    count=$(executed $level "${words[@]}")
    ((10 * count <= 11 * as_written)) || fail "$level $run: $count instructions, from $as_written"
  done
done

# Asked for by name, licm still hoists all that is safe: the arm's 18 instructions.
expect_equal "$(sluice opt --passes licm --remarks slower_licm.bril 2>&1 | grep -c 'remark: hoisted `t')" 18

python3 "$ROOT/tests/tools/short_loops.py" 7
