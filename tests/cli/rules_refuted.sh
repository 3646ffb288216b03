#!/usr/bin/env bash
# A wrong rule fails its proof, with a counterexample, and an ill-formed one does not compile.
# shellcheck source=tests/rules/lib.sh
source "$(dirname "$0")/../rules/lib.sh"

cat >"$TMP/wrong.rules" <<'RULES'
forgets-wrapping:   sgt(add(x, 2), x) => true if width(x) >u 2
spreads-poison:     both(c, d) => and(c, d)
keeps-promise:      sub.nsw(x, A) => add.nsw(x, -A)
drops-fault:        div(0, y) => 0
adds-fault:         select(ne(y, 0), x, 0) => udiv(mul(x, y), 0)
forgets-minus-zero: fadd(x, 0.0) => x
only-when-wide:     and(x, A) => x if A == (1 << 20 << 12) - 1 && width(x) >u 8
trusts-neighbour:   select(c, t@add(x, y), add(x, y)) => t
or-less-xor:        sub(or(x, y), xor(x, y)) => and(x, y)
RULES
expect_status 1 prove "${RULES[0]}" "$TMP/wrong.rules"
expect_contains "$TMP/stdout" '8 rules wrong'
expect_contains "$TMP/stdout" 'is wrong at width 8; counterexample: x = #x7'
expect_contains "$TMP/stdout" 'd-is-poison'
expect_contains "$TMP/stdout" '`div(0, y) => 0` is wrong at width 1; counterexample: y = #b0'
expect_contains "$TMP/stdout" 'x = (_ -zero 8 24)'
expect_contains "$TMP/stdout" 'only-when-wide: `and(x, A) => x` is wrong at width 64'

# refused RULE MESSAGE
refused() {
  echo "$1" >"$TMP/bad.rules"
  expect_error "bad.rules:1: error: $2" "$SLUICE_BUILD/compile_rules" --json "$TMP/bad.rules"
}
refused 'twice: mul(x, 2) => add(x, x)' 'the result has more uses of `x` than the pattern'
refused 'unbound: add(x, 0) => y' '`y` is not in the pattern'
refused 'mixed: add(x, 0) => x if once' '`once` says what pays, and belongs after `when`'
refused 'uneven: [add sub](x, [0 0 0]) => x' 'lists that advance together differ in length'
refused 'mistyped: fadd(x, 0) => x' 'the types do not fit'
