#!/usr/bin/env bash
# Clicks through the viewer in headless Chromium.
source "$(dirname "$0")/lib.sh"
need_browser
node "$ROOT/tests/web/all.js"
