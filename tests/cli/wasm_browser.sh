#!/usr/bin/env bash
# The JavaScript host, as `compile --host` writes it, in a browser.
source "$(dirname "$0")/lib.sh"
need chromium

program=$ROOT/tests/engines/floats.bril
cat >"$TMP/page.html" <<END
<meta charset="utf-8"><pre id="output">

</pre>
<script type="module">
import { run } from "data:text/javascript;base64,$(sluice compile --host | base64 -w0)";
const bytes = Uint8Array.from(atob("$(sluice compile "$program" --target wasm | base64 -w0)"),
                              (letter) => letter.charCodeAt(0));
await run(bytes, [-0], (line) => document.getElementById("output").append(line + "\n"));
</script>
END
HOME=$TMP timeout 100 chromium --headless --no-sandbox --disable-background-networking \
  --user-data-dir="$TMP/profile" --virtual-time-budget=60000 --dump-dom "file://$TMP/page.html" \
  2>/dev/null | sed -n '/<pre/,/<\/pre/{//!p}' >"$TMP/got"
expect_same <(sluice run "$program" -0.0) "$TMP/got"
