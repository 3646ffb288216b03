#!/usr/bin/env bash
# The installed library, as its users meet it: pkg-config, CMake, C++, and the examples.
source "$(dirname "$0")/lib.sh"
need cmake pkg-config c++ nm
[[ -f $SLUICE_BUILD/libsluice.so && -f $SLUICE_BUILD/sluice.1 ]] || skip "only part of the project is built"
cd "$TMP"
cmake --install "$SLUICE_BUILD" --prefix first >/dev/null
mv first prefix # it must work wherever it is put
PKG_CONFIG_PATH=$(dirname "$(find "$PWD/prefix" -name sluice.pc)")
LD_LIBRARY_PATH=$(pkg-config --with-path="$PKG_CONFIG_PATH" --variable=libdir sluice)
CFLAGS="-Wall -Wextra -Werror -pedantic ${SLUICE_SANITIZE:+-fsanitize=$SLUICE_SANITIZE}"
export PKG_CONFIG_PATH LD_LIBRARY_PATH CFLAGS
read -ra flags <<<"$CFLAGS $(pkg-config --cflags --libs sluice)"

for file in bin/sluice share/man/man1/sluice.1 share/bash-completion/completions/sluice; do
  [[ -s prefix/$file ]] || fail "$file was not installed"
done

# Each library exports exactly what the headers declare, and neither has a variable.
cc -E -P -x c prefix/include/sluice/sluice.h -Iprefix/include | tr '\n' ' ' |
  grep -oP 'visibility\("default"\)\)\)[^(]*?\K\w+(?=\()' | sort >declared
expect_same declared <(nm -Dj --defined-only "$LD_LIBRARY_PATH/libsluice.so" | grep -v __sancov_ | sort)
expect_same declared <(nm -gj --defined-only "$LD_LIBRARY_PATH/libsluice.a" | grep '^\w*$' | grep . | sort)
if [[ ! ${SLUICE_SANITIZE:-} ]]; then
  expect_equal "$(nm -f sysv "$LD_LIBRARY_PATH/libsluice.a" | grep -E '\|\.t?(bss|data)' | grep -v rel.ro || true)" ''
fi
expect_equal "$(nm -uj "$LD_LIBRARY_PATH/libsluice.a" | grep -xE 'exit|abort|printf|puts|stderr|stdout|setlocale' || true)" ''

for example in "$ROOT"/examples/*.c; do "${CC:-cc}" "$example" -o "$(basename "$example" .c)" "${flags[@]}"; done
expect_equal "$(./dominators | xargs)" 'idom(1) = 0 idom(2) = 1 idom(3) = 1 idom(4) = 1 idom(5) = 4'
expect_contains <(./dataflow) 'block 3: in >= 0, out <= 0'
expect_equal "$(./structure | xargs)" "node0(); L1: while (true) { node1(); if (edge == 0) { node2(); } \
else { node3(); } node4(); if (edge == 1) { break L1; } } node5(); return;"
expect_equal "$(./front_end | tail -n 1)" 3628800
expect_equal "$(./front_end 'i = 2; ? i { j = i; ? j { ! i * 10 + j; j = j - 1; } i = i - 1; }' | tail -n 3 | xargs)" '22 21 11'
expect_contains <(./minic "$ROOT/examples/sieve.mc") 'define i32 @main()'
expect_status 0 ./custom_pass <<<'@main(n: int) { two: int = const 2; m: int = mul two n; print m; }'
expect_contains stdout '= add n n;'
expect_status 0 ./custom_pass <<<'define i8 @f(i8 %n) { %m = mul i8 %n, 2  ret i8 %m }'
expect_contains stdout '= add i8 %n, %n'
expect_contains stderr 'remark: doubling by addition'

# The guide's first example is this file.
expect_same <(sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' "$ROOT/docs/library.md") "$ROOT/examples/dominators.c"

mkdir user
cat >user/main.cpp <<'CPP'
#include <cstdio>
#include <sluice/sluice.h>
int main() { return std::puts(sl_version()) < 0; }
CPP
cat >user/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.21)
project(user C CXX)
find_package(sluice 0.1 REQUIRED)
add_executable(version main.cpp)
target_link_libraries(version sluice::shared)
add_executable(front_end $ROOT/examples/front_end.c)
target_link_libraries(front_end sluice::sluice)
CMAKE
CXXFLAGS=$CFLAGS cmake -S user -B user/build -DCMAKE_PREFIX_PATH="$PWD/prefix" >/dev/null
cmake --build user/build >/dev/null
expect_equal "sluice $(user/build/version)" "$(prefix/bin/sluice --version)"
expect_equal "$(user/build/front_end | tail -n 1)" 3628800
