#!/usr/bin/env bash
# `analyze constants` and `analyze ranges` are as precise as the textbook, in both languages.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq clang-19
cd "$TMP"

cat >count.bril <<'EOF'
@main {
  i: int = const 0;
  n: int = const 100;
  one: int = const 1;
.head:
  c: bool = lt i n;
  br c .body .done;
.body:
  i: int = add i one;
  jmp .head;
.done:
  big: int = const 4611686018427387904;
  wrapped: int = mul big n;
  wrapped: int = add big one;
  same: bool = eq n n;
  br same .yes .no;
.yes:
  a: int = const 47;
  jmp .end;
.no:
  a: int = const 0;
.end:
}
EOF
at() { sluice analyze "$1" --json "$2" | jq -c ".functions[0].blocks[] | select(.name == \"$3\") | $4"; }

expect_output '["0","99"]' at ranges count.bril body .in.i
expect_output '["1","100"]' at ranges count.bril body .out.i
expect_output '["100","100"]' at ranges count.bril 'done' .in.i
expect_output '["47","4611686018427387905","true",null]' \
  at constants count.bril end '.in | [.a, .wrapped, .same, .i]'
expect_output '[false,{}]' at constants count.bril no '[.executable, .out]'

echo 'void use(int); void f(void) { for (int i = 0; i < 100; i++) use(i); }' >count.c
clang-19 -g -S -emit-llvm -fno-discard-value-names count.c
expect_output '{"i":["0","99"]}' at ranges count.ll for.body .in
expect_output '{"i":"0"}' at constants count.ll entry .out
echo '@main(n: int) { z: int = const 0; c: bool = lt n z; br c .spin .end; .spin: jmp .spin; .end: }' >header.bril
expect_output '["-9223372036854775808","-1"]' at ranges header.bril spin .in.n
echo 'define void @f() { b: %x = alloca [8 x i8] store i64 7, ptr %x ret void }' >bytes.ll
expect_output '{"x":"7"}' at constants bytes.ll b .out

"$SLUICE_BUILD/generate_bril" shape chain 3000 >chain.bril
longest='.functions[0] | [.abridged, ([.blocks[].in | length] | max < 20)]'
expect_output '[true,true]' jq -c "$longest" <(sluice analyze constants --json chain.bril)
