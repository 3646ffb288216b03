#!/usr/bin/env bash
# No label can be taken for the virtual ENTRY or RETURN, or for a block without a label.
source "$(dirname "$0")/lib.sh"
cd "$TMP"

echo '@main(x: int, c: bool) { br c .ENTRY .RETURN; .ENTRY: x: int = const 1; .RETURN: print x; }' >named.bril
printf 'define void @f() {\nENTRY:\n  br label %%"<RETURN>"\n"<RETURN>":\n  ret void\n}\n' >named.ll
echo '{"functions": [{"name": "f", "instrs": [{"op": "nop"}, {"label": "#0"}, {"op": "nop"}]}]}' >named.json

rows() { sluice analyze cfg "$1" | awk 'NR > 2 && NF { printf "%s ", $1 }'; }
expect_equal "$(rows named.bril)" '<ENTRY> #0 ENTRY RETURN <RETURN> '
expect_equal "$(rows named.ll)" '<<ENTRY>> ENTRY <RETURN> <<RETURN>> '
expect_equal "$(rows named.json)" 'ENTRY #0 .#0 RETURN '

expect_contains <(sluice analyze reaching named.bril) 'x@<ENTRY>, x@ENTRY'
expect_contains <(sluice graph dom named.bril --format svg) '&lt;ENTRY&gt;'
expect_contains <(sluice graph cfg named.bril) 'label="<RETURN>"'
