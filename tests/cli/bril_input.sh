#!/usr/bin/env bash
# Bril files as people save them, bad ones, limits, imports and positions.
source "$(dirname "$0")/lib.sh"
cd "$TMP" || exit
for tool in bril2json bril2txt brilck; do ln -s "$SLUICE" "$tool"; done

repeat() { printf "%.0s$1" $(seq "$2"); }
# A program in JSON whose main has these instructions.
main_with() { echo "{\"functions\": [{\"name\": \"main\", \"instrs\": [$1]}]}"; }

cat >clean.bril <<'END'
@main(n: int) {
  one: int = const 1;
.top:
  n: int = add n one;
  print n;
}
END
sluice convert clean.bril -o clean.json

# Ordinary variations give the clean file's result.
for format in bril json; do
  sed 's/$/\r/' clean.$format >crlf.$format
  tr '\n' '\r' <clean.$format >cr.$format
  { printf '\xef\xbb\xbf' && cat clean.$format; } >bom.$format
  tr ' ' '\t' <clean.$format >tabs.$format
  printf %s "$(tr -d '\n' <clean.$format)" >one-line.$format
  cp clean.$format "größe 1.${format^^}"
  for file in {crlf,cr,bom,tabs,one-line}.$format "größe 1.${format^^}"; do
    expect_output "$(<clean.bril)" sluice convert "$file" --to bril
    expect_output "$(<clean.json)" ./bril2json <"$file"
  done
done
sed "s/\$/ # it's {größe} ’/" clean.bril >comments.bril
expect_output "$(<clean.bril)" sluice convert comments.bril
cat >shuffled.json <<'END'
{"made by": {"functions": [{"instrs": [1]}], "note": "\"[\\"}, "functions": [{"type": null,
  "instrs": [{"value": 1, "type": "int", "args": [], "o\u0070": "const", "dest": "\u006fne"},
    {"label": "top", "live": [["n"]]}, {"args": ["n", "one"], "op": "add", "dest": "n"},
    {"labels": [], "args": ["n"], "pos": "unknown", "op": "print"}],
  "args": [{"type": "int", "name": "n", "instrs": []}], "name": "main"}]}
END
expect_output "$(<clean.bril)" sluice convert shuffled.json --to bril

# refused PLACE_AND_MESSAGE FILE: and an existing output file stays as it was.
refused() {
  echo kept >out.bril
  expect_error "$2:$1" sluice opt -O1 "$2" -o out.bril
  expect_equal "$(<out.bril)" kept
}
refused_text() { printf '%b' "$2" >bad.bril && refused "$1" bad.bril; }
refused_json() { echo "$2" >bad.json && refused "$1" bad.json; }
refused_text "2:14: error: expected '}' to close @main, but the file ends here" \
  '@main {\n  x: int = co'
refused_text '1:28: error: b has type bool, but arg 0 for id' \
  '@main{b: bool = const true;x: int = id b;}'
refused_text '1:9: error: label .away undefined' '@main { jmp .away; }'
refused_text '1:9: error: unknown opcode halt' '@main { halt; }'
refused_text '1:13: error: multiply defined label .a' '@main { .a: .a: }'
refused_text '2:1: error: multiply defined function @f' '@f {}\n@f {}'
refused_text '1:1: error: expected a function, such as @main, found `int`' 'int main() {}'
refused_text '1:8: error: expected an instruction or a label, found the character U+00A0' \
  '@main {\xc2\xa0}'
refused_text '1:5: error: expected '"'{'"', found the byte 0xe9' '@caf\xe9 {}'
refused_text '1:1: error: structs are not part of Bril' 'struct s = { a: int; }'
refused_json '1:44: error: the JSON is cut off' '{"functions": [{"name": "main", "instrs": ['
refused_json '1:51: error: not valid JSON' "$(main_with '{"op: "nop"}')"
refused_json '1:51: error: expected an operation in a string' "$(main_with '{"op": 7}')"
refused_json '1:44: error: expected an instruction or label' "$(main_with '{}')"
for string in 'a\udc00' '\uD800' '\"\ud800\u0041' $'\xc0\x80'; do
  main_with "{\"label\": \"$string\"}" >bad.json
  expect_error 'error: this string is not valid Unicode' sluice check bad.json
done
main_with '{"label": "\\ud800\ud83d\uDE00\ud7ff\\"}' | sluice check
refused_json '1:1: error: expected a Bril program' '{"name": "left-pad"}'
expect_error 'the input is empty' ./bril2txt </dev/null

# Analysis needs only labels, and the interpreter faults only on what it runs.
echo '@main { br c .a .b; .a: x: int = frob c; call @nobody x; .b: }' >loose.bril
expect_status 0 sluice analyze cfg loose.bril
expect_contains stderr 'warning: unknown opcode frob'
expect_error 'label .b undefined' sluice analyze cfg <<<'@main { jmp .b; }'
echo '@main(c: bool) { br c .a .gone; .a: print c; ret; frob; }' >lazy.bril
expect_output true sluice run lazy.bril true
expect_status 2 sluice run lazy.bril false
expect_contains stderr 'lazy.bril:1:18: error: label gone not found'
expect_status 2 sluice run <<<'@main { n: int = const 1; p: ptr<itn> = alloc n; free p; }'
expect_contains stderr '1:27: error: unknown type ptr<itn>'
for signature in '(a: itn): int' '(a: int): itn'; do
  expect_status 2 sluice run <<<"@main { x: any = const 1; x: any = call @f x; } @f$signature { ret a; }"
  expect_contains stderr '1:27: error: unknown type itn'
done

# The slips of a pass written in another language are named.
expect_error '1:2: error: not valid JSON: strings take double quotes' sluice check <<<"{'functions': []}"
for value in NaN Infinity -Infinity; do
  main_with "{\"op\": \"const\", \"dest\": \"x\", \"type\": \"float\", \"value\": $value}" >float.json
  expect_error "it has no ${value#-}" sluice check float.json
done
cp lazy.bril misnamed.json
expect_error '1:1: error: this looks like Bril text, not JSON' sluice check misnamed.json
echo '{"functions": []}' >misnamed.bril
expect_error '1:1: error: this looks like JSON, not Bril text' sluice check misnamed.bril
sluice check --from json misnamed.bril

# Types nest 256 deep. What is not Bril's may nest without limit.
deep_text() { echo "@f(p: $(repeat 'ptr<' "$1")int$(repeat '>' "$1")) {}"; }
deep_text 256 | sluice convert --to json | sluice check
deep_text 100000 >deep.bril
refused '1:1034: error: this type is nested more than 256 deep' deep.bril
main_with "{\"type\": $(repeat '{"ptr": ' 257)\"int\"$(repeat '}' 257)}" >deep.json
expect_error 'nested more than 256 deep' sluice check deep.json
main_with "{\"op\": \"nop\", \"x\": $(repeat '[' 100000)$(repeat ']' 100000)}" | sluice check

# Names that only JSON can spell.
cat >names.json <<'END'
{"functions": [{"name": "main", "instrs": [
  {"op": "const", "dest": "a b", "type": "int", "value": 1},
  {"op": "const", "dest": "a_b", "type": "int", "value": 2},
  {"op": "const", "dest": "", "type": "float", "value": -0},
  {"op": "jmp", "labels": ["1;"]}, {"label": "1;"},
  {"op": "call", "funcs": ["é\n"]}, {"op": "print", "args": ["a b", "a_b", ""]}]},
  {"name": "é\n", "instrs": []}]}
END
for format in bril json; do
  sluice convert names.json -o respelled.$format
  expect_output '1 2 -0.00000000000000000' sluice run respelled.$format
done
expect_contains respelled.json '"name": "\u00e9\n"'

# Positions survive, and messages use them.
place='"pos": {"row": 7, "col": 9}, "pos_end": {"row": 7, "col": 20}, "src": "origin.ts"'
main_with "{\"label\": \"a\", $place}, {\"op\": \"commit\", $place}" >placed.json
expect_output "$(./bril2json <placed.json)" sluice convert placed.json
expect_equal "$(grep -c '"col": 20' stdout)" 2
expect_status 2 sluice run placed.json
expect_contains stderr 'origin.ts:7:9: error: '
main_with '{"op": "frob"}' >frob.json
expect_status 1 ./brilck name <frob.json
expect_equal "$(<stderr)" 'name:unknown opcode frob'

# Imports: beside the importer first, then on the path; cycles and clashing names are fine.
mkdir lib
echo 'from "../app.bril" import @helper as @back;
@twice(x: int): int { y: int = call @helper x; y: int = call @back y; ret y; }
@helper(x: int): int { y: int = add x x; ret y; }
@main {}' | ./bril2json >lib/lib.json
cat >app.bril <<'END'
from "lib.json" import @twice as @double;
@helper(x: int): int {
  print x;
  ret x;
}
@main {
  a: int = const 2;
  a: int = add a a;
  b: int = call @double a;
}
END
expect_error 'app.bril:1:1: error: cannot find "lib.json"' sluice check app.bril
expect_output 8 sluice run -I lib app.bril
expect_output "$(<app.bril)" sluice convert -I lib app.bril
sluice opt -O1 -I lib app.bril -o linked.bril
expect_output 8 sluice run linked.bril
expect_error '1:24: error: "app.bril" defines no function @double' \
  sluice check -I lib <<<'from "app.bril" import @double;'
expect_error 'multiply defined function @main' \
  sluice check <<<'from "clean.bril" import @main; @main {}'
