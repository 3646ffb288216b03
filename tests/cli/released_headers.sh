#!/usr/bin/env bash
# Programs that were written, and compiled, to the last release's headers work with this library.
source "$(dirname "$0")/lib.sh"
need git cc
release=b362f82
[[ -f $SLUICE_BUILD/libsluice.so ]] || skip "the shared library is not built"
cd "$TMP"
git -C "$ROOT" archive -o "$TMP/release.tar" "$release" include examples 2>/dev/null ||
  skip "the checkout does not have the last release"
tar xf release.tar
flags=(${SLUICE_SANITIZE:+"-fsanitize=$SLUICE_SANITIZE"} -L"$SLUICE_BUILD" -lsluice "-Wl,-rpath,$SLUICE_BUILD")

# Each constant keeps its value. While the library keeps its name, each struct also keeps its size,
# and what was compiled then must run now.
headers=("$ROOT/include")
[[ $(sluice --version) != "sluice 0.1."* ]] || headers+=(include)
{
  echo '#include <sluice/sluice.h>
#include <stdio.h>
int main(void) {'
  cc -E -P -Iinclude include/sluice/sluice.h >declarations
  ((${#headers[@]} == 1)) || grep -oP '^\} \Ksl_\w+' declarations | sed 's/.*/printf("& %zu\\n", sizeof(&));/'
  grep -oP '\bSL_[A-Z_0-9]+' declarations | sort -u | sed 's/.*/printf("& %d\\n", &);/'
  echo '}'
} >layout.c
cc -Iinclude layout.c -o old
cc -I"$ROOT/include" layout.c -o new
expect_same <(./old) <(./new)

for folder in "${headers[@]}"; do
  for example in dataflow front_end custom_pass; do
    "${CC:-cc}" -Wall -Werror -I"$folder" "examples/$example.c" -o "$example" "${flags[@]}"
  done
  expect_contains <(./dataflow) 'block 3: in >= 0, out <= 0'
  expect_equal "$(./front_end | tail -n 1)" 3628800
  expect_status 0 ./custom_pass <<<'define i8 @f(i8 %n) { %m = mul i8 %n, 2  ret i8 %m }'
  expect_contains stdout '= add i8 %n, %n'
done
