#!/usr/bin/env bash
# Clicks through the viewer in headless Chromium.
source "$(dirname "$0")/lib.sh"
need node "${CHROMIUM:-chromium}"
[[ -d $ROOT/node_modules/playwright-core ]] || skip "run \`npm ci\` first"
node "$ROOT/tests/web/viewer.test.js"
