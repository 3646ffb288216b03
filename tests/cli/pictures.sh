#!/usr/bin/env bash
# SVG, and the command line of `view`. tests/web has the page itself.
source "$(dirname "$0")/lib.sh"
need xmllint
web=$ROOT/tests/web

# svg_query FILE XPATH
svg_query() { xmllint --xpath "$2" "$1"; }
names() { svg_query "$1" '//*[@class="name"]/text()' | xargs; }
count_of() { svg_query "$1" "count(//*[contains(concat(@class, ' '), ' $2 ')])"; }

sluice graph cfg "$web/sums.bril" --function tangle -o "$TMP/cfg.svg"
expect_equal "$(names "$TMP/cfg.svg")" "ENTRY start left right spin orphan end RETURN"
for wanted in true:3 false:3 back:2 virtual:2 irreducible:1 unreachable:1; do
  expect_equal "${wanted%:*}:$(count_of "$TMP/cfg.svg" "${wanted%:*}")" "$wanted"
done
expect_contains "$TMP/cfg.svg" "never exits"
expect_contains "$TMP/cfg.svg" "br b .right .end"

for kind in dom postdom; do
  sluice graph $kind "$web/sums.bril" --function tangle -o "$TMP/tree.svg"
  expect_equal "$(names "$TMP/tree.svg")" "ENTRY start left right spin end RETURN"
  expect_equal "$(svg_query "$TMP/tree.svg" 'count(//*[@class="edge"])')" 6
done

sluice graph cfg "$web/sums.bril" -o "$TMP/all.svg"
expect_equal "$(svg_query "$TMP/all.svg" 'count(//*[@class="function"])')" 3

sluice graph cfg "$web/markup.json" -o "$TMP/markup.svg"
expect_equal "$(svg_query "$TMP/markup.svg" 'string((//*[@class="name"])[3])')" "</text></svg>"
expect_equal "$(svg_query "$TMP/markup.svg" 'string(//*[@class="heading"])')" \
  "@</script><img src=x onerror=\"window.injected=1\">(<b>&amp;'\\\"é: bool)"
sluice graph cfg "$web/slots.ll" -o "$TMP/slots.svg"
expect_equal "$(count_of "$TMP/slots.svg" abnormal)" 1

# Debug records are left out.
printf 'define void @f(i8 %%x) {\n #dbg_value(i8 %%x, !0, !DIExpression(), !0)\n ret void\n}\n!0 = !{}' >"$TMP/debug.ll"
sluice graph cfg "$TMP/debug.ll" -o "$TMP/debug.svg"
expect_output 'ret void' svg_query "$TMP/debug.svg" '//*[@class="block"]/*[not(@class)]/text()'

"$SLUICE_BUILD/generate_bril" shape functions 8000 >"$TMP/many.bril"
for threads in 1 3; do
  sluice graph cfg "$TMP/many.bril" -j $threads -o "$TMP/$threads.svg"
  sluice view "$TMP/many.bril" -j $threads -o "$TMP/$threads.html"
done
expect_same "$TMP/1.svg" "$TMP/3.svg"
expect_same "$TMP/1.html" "$TMP/3.html"

echo kept >"$TMP/page.html"
expect_error "no function called 'nope'" sluice view "$web/sums.bril" --function nope -o "$TMP/page.html"
expect_error "no pass called 'nope'" sluice view "$web/sums.bril" --passes nope -o "$TMP/page.html"
expect_error "argument" sluice view "$web/sums.bril" 1 2 -o "$TMP/page.html"
expect_error "only Bril can be run" sluice view "$web/slots.ll" 1 -o "$TMP/page.html"
expect_equal "$(<"$TMP/page.html")" kept

# A classroom example may branch on what nothing defines.
printf '@main {\n.a:\n  br c .a .b;\n.b:\n}\n' >"$TMP/classroom.bril"
expect_status 0 sluice view "$TMP/classroom.bril" -O0 -o "$TMP/page.html"

printf '@main(n: int) {\n  q: int = div n n;\n  print q;\n}\n' >"$TMP/divide.bril"
expect_status 0 sluice view "$TMP/divide.bril" 0 -o "$TMP/page.html"
expect_equal "$(grep -c "warning: division by zero" "$TMP/stderr")" 1
