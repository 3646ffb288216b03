#!/usr/bin/env bash
# What the host sees of a Bril library that is compiled to WebAssembly.
source "$(dirname "$0")/lib.sh"
need node

sluice compile -o "$TMP/library.wasm" <<'BRIL'
@make(b: bool): ptr<bool> { one: int = const 1; p: ptr<bool> = alloc one; store p b; ret p; }
@step(p: ptr<bool>, n: int): ptr<bool> { p: ptr<bool> = ptradd p n; ret p; }
@get(p: ptr<bool>): bool { b: bool = load p; ret b; }
@drop(p: ptr<bool>) { free p; }
BRIL
node "$ROOT/tests/engines/library.mjs" "$TMP/library.wasm"
