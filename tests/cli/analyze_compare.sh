#!/usr/bin/env bash
# `analyze --compare` reads our own JSON and the course's notations, and explains a difference.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq
cd "$TMP"

cat >p.bril <<'EOF'
@main(c: bool) {
.top:
  x: int = const 1;
  br c .left .join;
.left:
  y: int = add x x;
  x: int = const 2;
.join:
  print x;
  br c .top .done;
.done:
}
@other { t: bool = const true; }
EOF
agrees() { expect_status 0 sluice analyze "$1" p.bril --compare - <<<"$2"; }
differs() {
  expect_status 1 sluice analyze "$1" p.bril --compare - <<<"$2"
  expect_contains stdout "$3"
}
changed() { sluice analyze "$1" --json p.bril | jq ".functions[0].blocks[$2] |= ($3)"; }

for kind in cfg dom postdom loops live reaching available busy uses constants ranges calls; do
  agrees $kind "$(sluice analyze $kind --json p.bril)"
done
differs dom "$(changed dom 2 '.idom = "left"')" 'ENTRY -> top -> join'
differs dom "$(changed dom 1 '.frontier = []')" 'left dominates left, a predecessor of join'
differs postdom "$(changed postdom 0 '.ipdom = "left"')" 'top -> join -> done -> RETURN'
differs live "$(changed live 0 '.out -= ["x"]')" 'line 6: y: int = add x x'
differs live "$(changed live 0 '.in += ["x"]')" 'No path from there reads x'
differs reaching "$(changed reaching 3 '.in -= ["x@left"]')" 'left -> join -> done'
differs available "$(changed available 2 '.in = ["add x x"]')" 'ENTRY -> top -> join'
differs constants "$(changed constants 2 '.in.x = "1"')" 'line 7: x: int = const 2'
differs live "$(changed live 2 '.name = "nowhere"')" 'block nowhere: the function has no such'

agrees dom '{"entry1": ["entry1"], "top": ["entry1", "top"], "left": ["entry1", "top", "left"],
  "join": ["entry1", "join", "top"], "done": ["done", "entry1", "join", "top"]} {"b1": ["b1"]}'
agrees dom '{"entry1": [], "top": ["top"], "left": ["join"], "join": ["top"], "done": []} {"b1": []}'
tree='{"entry1": ["top"], "top": ["join", "left"], "left": [], "join": ["done"], "done": []}'
agrees dom "$tree"' {"b1": []}'
differs dom "$tree" '@other: your answer leaves this function out'
live=$(printf '%s:\n  in:  %s\n  out: %s\n' top c 'c, x' left 'c, x' 'c, x' join 'c, x' c 'done' ∅ ∅ b1 ∅ ∅)
agrees live "$live"
differs live "${live/c, x/c}" '@main, block top: `out` lacks x'

expect_error 'goes with' sluice analyze dom p.bril --compare - <<<"$live"
expect_error '<stdin>:1:16: error: this is not valid JSON' sluice analyze dom p.bril --compare - <<<'{"functions": [}'
expect_error 'none of the fields' sluice analyze dom p.bril --compare <(sluice analyze live --json p.bril)

# df.py cprop folds nothing. An answer that does is held to all that can be known.
echo '@main { a: int = const 1; b: int = add a a; c: int = id a; }' >p.bril
constants() { printf 'b1:\n  in:  ∅\n  out: a: %s, b: %s, c: %s\n' "$@"; }
agrees constants "$(constants 1 2 1)"
agrees constants "$(constants 1 '?' '?')"
expect_contains stdout 'folds nothing'
differs constants "$(constants '?' '?' '?')" 'lacks a: 1'
differs constants "$(constants 1 '?' 1)" 'lacks b: 2'
differs constants "$(constants 1 3 '?')" 'should not have b: 3'
