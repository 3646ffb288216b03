#!/usr/bin/env bash
# After `make package`: the .deb, the tarball, and projects that fetch the last commit with CMake
# each do the main job, away from the checkout.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"
cd "$TMP"
cp "$ROOT"/examples/{squares.bril,minic.c,sieve.mc,dominators.c,structure.c} .

does_main_job() {
  expect_status 0 "$1" analyze dom squares.bril
  expect_contains stdout loop
  expect_equal "$("$1" opt squares.bril | "$1" run - 100)" 197010000
}

dpkg-deb -x "$SLUICE_BUILD"/sluice_*.deb deb
does_main_job deb/usr/bin/sluice
tar xf "$SLUICE_BUILD"/sluice-*.tar.gz
does_main_job sluice-*/bin/sluice

# fetch FOLDER EXAMPLE [CMAKE-OPTION...]
fetch() {
  mkdir "$1"
  cat >"$1/CMakeLists.txt" <<CMAKE
cmake_minimum_required(VERSION 3.21)
project(user C)
include(FetchContent)
FetchContent_Declare(sluice GIT_REPOSITORY "file://$ROOT" GIT_TAG $(git -C "$ROOT" rev-parse HEAD))
FetchContent_MakeAvailable(sluice)
add_executable(user ../$2.c)
target_link_libraries(user PRIVATE sluice::sluice)
CMAKE
  expect_status 0 cmake -S "$1" -B "$1/build" "${@:3}"
  expect_status 0 cmake --build "$1/build" -j "$(nproc)"
}

fetch whole minic
whole/build/user sieve.mc >sieve.ll
clang-19 sieve.ll -o sieve
expect_output '25 primes (semirp)' ./sieve
whole/build/user sieve.mc --wasm >sieve.o
clang-19 --target=wasm32-wasi sieve.o -o sieve.wasm
expect_output '25 primes (semirp)' node --no-warnings --input-type=module --eval "$(<"$ROOT/runtime/wasi.mjs")" sieve.wasm sieve

fetch graph structure -DSLUICE_GRAPH_ONLY=ON
expect_contains <(graph/build/user) 'while (true)'
# With nothing named but the library.
cc dominators.c -I graph/build/_deps/sluice-src/include graph/build/_deps/sluice-build/libsluice.a -o alone
expect_contains <(./alone) 'idom(5) = 4'
echo "The packages and both fetching projects work."
