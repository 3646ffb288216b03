#!/usr/bin/env bash
# The JavaScript host, as `compile --host` writes it, in a browser.
source "$(dirname "$0")/lib.sh"
need_browser

program=$ROOT/tests/engines/floats.bril
sluice compile --host -o "$TMP/host.mjs"
sluice compile "$program" -o "$TMP/floats.wasm"
expect_output "$(sluice run "$program" -0.0)" \
  node "$ROOT/tests/web/run-wasm.js" "$TMP/host.mjs" "$TMP/floats.wasm" -0.0
