#!/usr/bin/env bash
# Each pair of predicates, and each predicate with a special bound, gives what it gave before -O2.
source "$(dirname "$0")/lib.sh"
need lli-19

predicates=(false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true)
numbers=(0x7FF8000000000000 0x7FF0000000000000 0xFFF0000000000000 -1.0 -0.0 0.0 1.0)
count=0

# show EXPRESSION...: each gets a number, and the last is printed.
show() {
  for expression; do echo "  %v$((++count)) = $expression"; done
  echo "  call void @show(i1 %v$count)"
}

{
  cat <<'END'
declare i32 @putchar(i32)
declare double @llvm.fabs.f64(double)
define void @show(i1 %truth) noinline {
  %digit = select i1 %truth, i32 49, i32 48
  call i32 @putchar(i32 %digit)
  ret void
}
define void @compare(double %x, double %y) noinline {
  %size = call double @llvm.fabs.f64(double %x)
END
  for p in "${predicates[@]}"; do
    show "fcmp $p double %x, %x"
    for bound in "${numbers[@]}"; do
      show "fcmp $p double %x, $bound"
      show "fcmp $p double $bound, %size"
    done
    for q in "${predicates[@]}"; do
      show "fcmp $p double %x, %y" "fcmp $q double %y, %x" "and i1 %v$((count + 1)), %v$((count + 2))"
      show "fcmp $p double %x, %y" "fcmp $q double %x, %y" \
        "select i1 %v$((count + 1)), i1 true, i1 %v$((count + 2))"
    done
  done
  printf '  ret void\n}\ndefine i32 @main() {\n'
  for x in "${numbers[@]}"; do printf "  call void @compare(double $x, double %s)\n" "${numbers[@]}"; done
  printf '  ret i32 0\n}\n'
} >before.ll

sluice opt -O2 --verify-each before.ll -o after.ll
expect_same <(lli-19 -O0 before.ll) <(lli-19 -O0 after.ll)
# Programs that name an undefined function where these are false rely on their going.
expect_equal "$(grep -cE ' = (and|or) |i1 true, i1 |fcmp.*0x7FF8' <(sed -n '/^define.*@compare/,/^}/p' after.ll))" 0
expect_equal "$(grep -cE 'ogt double %x, 0x7FF0|olt double %size, -?0\.' after.ll)" 0

cat >opposite.ll <<'END'
declare void @never()
define void @f(double %x, double %y) {
  %unordered = fcmp uno double %x, %y
  br i1 %unordered, label %out, label %again
again:
  %ordered = fcmp ord double %x, %y
  br i1 %ordered, label %out, label %dead
dead:
  call void @never()
  br label %out
out:
  ret void
}
END
expect_equal "$(sluice opt --passes gvn opposite.ll | grep -c 'br i1 true')" 1
