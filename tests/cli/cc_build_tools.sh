#!/usr/bin/env bash
# sluice-cc serves as the compiler of Make, CMake with Ninja, autoconf, ccache and distcc.
source "$(dirname "$0")/lib.sh"
need clang-19 make cmake ninja autoconf ccache distcc distccd python3
cd "$TMP" && mkdir bin && ln -s "$SLUICE" bin/sluice-cc
export PATH=$TMP/bin:$PATH SLUICE_CLANG=clang-19
unset MAKEFLAGS
echo '#define ANSWER 42' >answer.h
echo '#include "answer.h"
int printf(const char *, ...);
int main(void) { printf("%d\n", ANSWER); }' >main.c

echo 'cmake_minimum_required(VERSION 3.16)
project(answer C)
add_executable(main main.c)' >CMakeLists.txt
CC="sluice cc" CFLAGS=-O2 cmake -G Ninja -B build >configured
expect_contains configured "identification is Clang 19"
expect_contains configured "ABI info - done"
ninja -C build >/dev/null
expect_contains <(ninja -C build -t deps) answer.h
expect_output 42 build/main

echo 'AC_INIT([answer], [1])
AC_PROG_CC
AC_CHECK_FUNCS([puts no_such_function])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT' >configure.ac
printf 'CC = @CC@\nCFLAGS = @CFLAGS@\nmain: main.o\n' >Makefile.in
autoconf
./configure CC="sluice cc" >configured
expect_contains configured "for puts... yes"
expect_contains configured "for no_such_function... no"
make -s
expect_output 42 ./main

sluice-cc -O2 -c main.c -o direct.o
export CCACHE_DIR=$TMP/cache CCACHE_STATSLOG=$TMP/cached
for _ in miss hit; do ccache sluice-cc -O2 -c main.c -o cached.o; done
expect_contains cached cache_hit
expect_same direct.o cached.o

port=$(python3 -c 'import socket
with socket.create_server(("127.0.0.1", 0)) as server: print(server.getsockname()[1])')
# As root, the server becomes nobody, who must be able to run the compiler and write the log.
cp --remove-destination "$SLUICE" bin/sluice-cc && chmod a+rx . bin
echo "$TMP/bin/sluice-cc" >allowed
DISTCC_CMDLIST=$TMP/allowed distccd --daemon --no-detach --listen 127.0.0.1 --allow 127.0.0.1 \
  --port "$port" --jobs 1 --log-stderr --log-level info 2>served &
server=$!
trap 'kill "$server"; rm -rf "$TMP"' EXIT
until grep -qs 'listening on' served; do kill -0 "$server" && sleep 0.05; done
DISTCC_DIR=$TMP DISTCC_HOSTS=127.0.0.1:$port DISTCC_FALLBACK=0 \
  distcc sluice-cc -O2 -c main.c -o remote.o
sluice-cc remote.o -o remote
expect_output 42 ./remote
