#!/usr/bin/env bash
# Usage: dependencies.sh [--check] GROUP...
# Finds out what the groups lack. On Debian and its relatives it installs that; elsewhere, or with
# --check, it names it.
set -euo pipefail
cd "$(dirname "$0")/.."

# group, Debian package, and a program or header that shows it is there
needs='
build    gcc                   cc
build    libc6-dev             stdio.h
build    cmake                 cmake
build    libyajl-dev           yajl/yajl_parse.h
build    libiberty-dev         libiberty/demangle.h
build    libdeflate-dev        libdeflate.h
test     libcmocka-dev         cmocka.h
test     g++                   c++
test     git                   git
test     pkgconf               pkg-config
test     python3               python3
test     strace                strace
test     gdb                   gdb
test     z3                    z3
test     jq                    jq
test     llvm-19               opt-19
test     llvm-19-tools         FileCheck-19
test     clang-19              clang-19
test     libclang-rt-19-dev    /usr/lib/llvm-19/lib/clang/19/lib/linux/libclang_rt.tsan-*
test     llvm-14               opt-14
test     clang-14              clang-14
test     ninja-build           ninja
test     autoconf              autoconf
test     ccache                ccache
test     distcc                distccd
test     csmith                csmith
test     duktape-dev           /usr/share/duktape/duktape.c
test     libstb-dev            /usr/include/stb
test     nlohmann-json3-dev    /usr/include/nlohmann
test     libxxhash-dev         xxhash.h
test     uthash-dev            uthash.h
test     libcsmith-dev         csmith/csmith.h
test     lld-19                wasm-ld-19
test     wasi-libc             /usr/lib/wasm32-wasi/libc.a
test     libclang-rt-19-dev-wasm32 /usr/lib/llvm-19/lib/clang/19/lib/wasi/libclang_rt.builtins-wasm32.a
test     libc++-19-dev-wasm32  /usr/lib/wasm32-wasi/libc++.a
test     libc++abi-19-dev-wasm32 /usr/lib/wasm32-wasi/libc++abi.a
test     wabt                  wasm-validate
test     graphviz              dot
test     libxml2-utils         xmllint
test     nodejs                node
test     npm                   npm
test     chromium              chromium
test     firefox-esr           firefox-esr
test     fonts-dejavu-core     /usr/share/fonts/truetype/dejavu
bench    time                  /usr/bin/time
bench    valgrind              valgrind
bench    binaryen              wasm-opt
bench    rapidjson-dev         /usr/include/rapidjson
bench    libfmt-dev            /usr/include/fmt
bench    libtomlplusplus-dev   /usr/include/toml++
bench    libtinyobjloader-dev  tiny_obj_loader.h
bench    llvm-19-dev           /usr/include/llvm-19
bench    libboost-graph-dev    /usr/include/boost/graph
fuzz     clang-14              clang-14
fuzz     libclang-rt-14-dev    /usr/lib/llvm-14/lib/clang/*/lib/linux/libclang_rt.fuzzer-*
lint     clang-format-14       clang-format-14
lint     clang-tidy-14         clang-tidy-14
lint     shellcheck            shellcheck
lint     flake8                flake8
package  dpkg-dev              dpkg-shlibdeps
package  file                  file
'

is_present() {
  case $1 in
    /*) compgen -G "$1" ;;
    *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | cc -E - ;;
    *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

apt_get() {
  local command=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3
    -o DPkg::Lock::Timeout=600 "$@")
  if [[ $EUID == 0 ]]; then "${command[@]}"; else sudo "${command[@]}"; fi
}

# Without the tools for building nothing works. Tests that lack one of theirs say so, and skip.
name_missing() {
  echo "These are missing (by their Debian names): $*" >&2
  [[ $essential == no ]] || exit 1
}

install() {
  local package known available=() unavailable=()
  echo "Installing $*"
  apt_get update || true # one stale source need not stop the rest
  known=$(apt-cache show --no-all-versions "$@" 2>/dev/null) || true # asking takes seconds each time
  for package; do
    if grep -qxF "Package: $package" <<<"$known"; then
      available+=("$package")
    else
      unavailable+=("$package")
    fi
  done
  apt_get install -y --no-install-recommends "${available[@]}" >/dev/null || name_missing "$@"
  ((${#unavailable[@]} == 0)) || echo "This release does not have: ${unavailable[*]}" >&2
}

missing=() essential=no
while read -r group package sign; do
  if [[ " $* " == *" $group "* && $group ]] && ! is_present "$sign"; then
    missing+=("$package")
    [[ $group == test && $package != libcmocka-dev ]] || essential=yes
  fi
done <<<"$needs"

if ((${#missing[@]})); then
  if [[ $1 != --check ]] && command -v apt-get >/dev/null; then
    install "${missing[@]}"
  else
    name_missing "${missing[@]}"
  fi
fi

if [[ $1 != --check && " $* " == *" test "* ]] && command -v npm >/dev/null &&
  [[ package-lock.json -nt node_modules/.package-lock.json ]]; then
  npm ci --no-audit --no-fund --loglevel=error
fi
