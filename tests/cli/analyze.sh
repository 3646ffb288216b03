#!/usr/bin/env bash
# `analyze` and `graph`: the worked examples, the definitions, and awkward names.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq python3
examples=$ROOT/tests/analyses/examples
kinds=(cfg dom postdom loops live reaching available busy uses structure)

for answer in "$examples"/*.json; do
  IFS=. read -r program kind _ <<<"$(basename "$answer")"
  expect_equal "$(sluice analyze "$kind" "$examples/$program.bril" --json | jq -c .)" \
    "$(jq -c . "$answer")"
done

"$ROOT/tests/analyses/definitions.py" 1000

expect_error "no function called 'f'" sluice analyze dom "$examples/dataflow.bril" --function f
expect_error "no variable called 'nope'" sluice analyze uses "$examples/dataflow.bril" --var nope
expect_error "reaching" sluice analyze nope "$examples/dataflow.bril"
expect_output '[["loop",{"sum":[26]},{"sum":[28]},{"sum":[32]}]]' \
  jq -c '[.functions[] | [.name, .blocks[0].defs, .blocks[1].uses, .blocks[2].defs]]' \
  <(sluice analyze uses "$examples/dataflow.bril" --var sum --json)
expect_output '{"functions":[]}' jq -c . <(sluice analyze live --json <<<'declare void @f()')
expect_contains <(sluice analyze structure <<<'define void @f(i1) { br i1 %0, label %2, label %3
  br label %3  ret void }') 'if %0 {'

# A deep nest is abridged unless whole sets are asked for.
"$SLUICE_BUILD/generate_bril" shape nest 400 >"$TMP/nest.bril"
listed='.functions[0] | [.abridged, (.loops[0].blocks | length > 300)]'
expect_output '[true,false]' jq -c "$listed" <(sluice analyze loops --json "$TMP/nest.bril")
expect_output '[null,true]' jq -c "$listed" <(sluice analyze loops --json --sets "$TMP/nest.bril")

"$SLUICE_BUILD/generate_bril" shape functions 4000 >"$TMP/many.bril"
for kind in "${kinds[@]}"; do
  expect_same <(sluice analyze "$kind" -j1 "$TMP/many.bril") \
    <(sluice analyze "$kind" -j4 "$TMP/many.bril")
done

# Names stay text in every output.
name=$'a"b\\n&lt;</script>\né\e[0m'
jq -n --arg n "$name" '{functions: [{name: $n, args: [{name: $n, type: "int"}], instrs: [
  {label: $n}, {op: "add", dest: "y", type: "int", args: [$n, $n]}, {op: "jmp", labels: [$n]}]}]}' \
  >"$TMP/names.json"
for kind in "${kinds[@]}"; do
  expect_output "$name" jq -r '.functions[0].blocks[0].name' \
    <(sluice analyze "$kind" --json "$TMP/names.json")
  expect_status 0 sluice analyze "$kind" "$TMP/names.json"
  ! grep -q $'\e' "$TMP/stdout" || fail "$kind passes a control character on"
done
expect_output "add $name $name" jq -r '.functions[0].blocks[0].out[0]' \
  <(sluice analyze available --json "$TMP/names.json")

need dot
for drawing in cfg dom postdom; do
  sluice graph "$drawing" "$TMP/names.json" | dot -Tjson >"$TMP/drawn.json"
  jq -r '.objects[]._ldraw_[]?.text // empty' "$TMP/drawn.json" >"$TMP/labels"
  expect_contains "$TMP/labels" 'a"b\n&lt;</script>\0Aé\1B[0m'
done
{
  echo '@main {'
  for _ in {1..1000}; do echo 'a_rather_long_name: int = const 1;'; done
  echo '}'
} | sluice graph cfg | dot -Tcanon >/dev/null

expect_error 'dot -Tpng' sluice graph cfg "$ROOT/examples/squares.bril" -o "$TMP/cfg.png"
[[ ! -e $TMP/cfg.png ]] || fail "a refused picture was written"

# A byte that is not UTF-8 would make Graphviz read the whole graph as Latin-1.
printf 'define void @f() {\n call void asm "\xfe", ""()\n ret void\n}\n' >"$TMP/byte.ll"
sluice graph cfg "$TMP/byte.ll" -o "$TMP/byte.dot"
expect_contains "$TMP/byte.dot" '\\FE'
