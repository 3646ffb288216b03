#!/usr/bin/env bash
# Places, variables and functions go by their names in the source.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq python3 clang++-19 opt-19
cd "$TMP"

cat >'géo.cpp' <<'EOF'
namespace geo {
int area(int side) { return side * side; }
template <class T> T area(T width, T height) { return width * height; }
int sum_squares(int n) {
  int result = 0;
  for (int i = 0; i < 100; i++) result += n * n;
  return result + area(n) + area(1L, 2L);
}
}
EOF
clang++-19 -g -S -emit-llvm -Xclang -disable-O0-optnone 'géo.cpp' -o geo.ll
chosen() { sluice analyze cfg --json geo.ll --function "$1" | jq -c '[.functions[].source_name]'; }

expect_output '["geo::area","geo::area<long>"]' chosen area
expect_output '["geo::area"]' chosen 'area(int)'
expect_output '["geo::area"]' chosen _ZN3geo4areaEi
expect_output '["geo::area<long>"]' chosen 'geo::area<long>'
expect_output '["geo::sum_squares"]' chosen '*squ*'
expect_error "did you mean 'geo::sum_squares'?" sluice opt geo.ll --function sum_sqaures
expect_error "did you mean 'result'?" sluice analyze uses geo.ll --var reslt

expect_output '[["géo.cpp",4,6]]' jq -c '[.functions[] | [.file, .line, .loops[0].line]]' \
  <(sluice analyze loops --json geo.ll -f sum_squares)
expect_contains <(sluice analyze loops geo.ll) 'geo::sum_squares(int)  géo.cpp:4'
expect_output '[5,6]' jq -c '[.functions[].blocks[].defs.result[]?]' \
  <(sluice analyze uses --json geo.ll --var result)
expect_contains <(sluice analyze live geo.ll) '%result'
expect_output '"result"' jq '.functions[0].source_names."3"' \
  <(sluice analyze live --json geo.ll -f sum_squares)
expect_contains <(sluice graph cfg geo.ll) '(géo.cpp:6)'
expect_contains <(sluice graph cfg --format svg geo.ll) 'ptr %result'
expect_status 0 sluice opt --passes mem2reg,licm --remarks geo.ll -f sum_squares
expect_contains stderr 'géo.cpp:5: remark: promoted %3: it is only loaded and stored (%3 is result)'
expect_contains stderr 'géo.cpp:6:45: remark: hoisted'

cat >rust.ll <<'EOF'
define void @_ZN5hello11sum_squares17h2c3a4b5c6d7e8f90E() { ret void }
define void @_RNvCs1234_5hello4main() { ret void }
EOF
expect_output '["hello::sum_squares","hello::main"]' jq -c '[.functions[].source_name]' \
  <(sluice analyze calls --json rust.ll)

echo 'define i32 @main() { ret i32 0 }' >>rust.ll
expect_output '["hello::main",null]' jq -c '[.functions[].source_name]' \
  <(sluice analyze loops --json rust.ll -f main)

# Text shortens long template arguments, and --function takes what it shows.
cat >long.cpp <<'EOF'
template <class A> struct a_long_name_for_a_box { int operator<<(int) { return 1; } };
typedef a_long_name_for_a_box<int> small;
int elsewhere();
__attribute__((abi_tag("v2"))) int use(a_long_name_for_a_box<a_long_name_for_a_box<small>> box) {
  return (box << 1) + (small() << 2) + elsewhere();
}
EOF
clang++-19 -S -emit-llvm long.cpp
expect_output 'use(a_long_name_for_a_box<...>)
  calls      a_long_name_for_a_box<...>::operator<<(int), a_long_name_for_a_box<int>::operator<<(int), elsewhere()' \
  sluice analyze calls long.ll -f 'use(a_long_name_for_a_box<...>)'
expect_output 2 jq '.functions | length' <(sluice analyze cfg --json long.ll -f 'operator<<')
expect_error "'elsewhere' is only declared here" sluice analyze cfg long.ll -f elsewhere

cat >traits.ll <<'EOF'
define void @"_ZN51_$LT$hello..Token$u20$as$u20$core..clone..Clone$GT$5clone17h2c3a4b5c6d7e8f90E"() {
  call void @_RNvCs1234_5hello4main()
  ret void
}
declare void @_RNvCs1234_5hello4main()
EOF
expect_contains <(sluice analyze structure traits.ll -f Token::clone) 'call void @hello::main()'
expect_contains <(sluice graph cfg traits.ll) 'call void @hello::main()'

VARIANTS="O0-debug O2-debug" "$ROOT/tests/llvm/make-corpus" corpus corners unwinding
"$ROOT/tests/analyses/llvm_source.py" corpus/*.ll
