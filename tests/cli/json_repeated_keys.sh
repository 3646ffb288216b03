#!/usr/bin/env bash
# Of two JSON members with one key the last counts, as it does for the reference tools.
source "$(dirname "$0")/lib.sh"
need python3
cd "$TMP"

echo '@f {} @g {}' >lib.bril
cat >repeated.json <<'JSON'
{"functions": [{"name": "lost"}],
 "imports": [{"path": "nowhere"}],
 "imports": [{"path": "none", "path": "lib.bril", "functions": [{"name": "g"}],
              "functions": [{"name": "g", "name": "f", "alias": "h", "alias": null}]}],
 "functions": [
  {"name": "empty", "instrs": [{"op": "nop"}], "instrs": null, "type": "int", "type": null},
  {"name": "other", "name": "main",
   "args": [{"name": "x", "type": "int"}],
   "args": [{"name": "x", "name": "y", "type": "bool", "type": "int"}],
   "instrs": [{"op": "nop"}],
   "instrs": [
    {"op": "const", "dest": "b", "dest": "a", "type": {"ptr": "int"}, "type": "float",
     "value": -0, "value": 1},
    {"op": "print", "args": ["a"], "args": ["y"], "dest": "z", "dest": null},
    {"op": "print", "args": ["a"], "args": null, "pos": {"row": 7, "col": 7}, "pos": null},
    {"op": "call", "funcs": ["empty"], "funcs": ["f"]},
    {"op": "jmp", "labels": ["none"], "labels": ["end"]},
    {"op": "nop", "op": null, "label": "start", "label": "end"}]}]}
JSON
python3 -m json.tool repeated.json plain.json
expect_same <(sluice convert repeated.json) <(sluice convert plain.json)
expect_output 2 sluice run repeated.json 2
