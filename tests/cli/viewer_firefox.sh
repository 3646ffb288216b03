#!/usr/bin/env bash
# The viewer's main tests, in Firefox.
source "$(dirname "$0")/lib.sh"
export SLUICE_FIREFOX=${SLUICE_FIREFOX:-firefox-esr}
need_browser
need "$SLUICE_FIREFOX"
[[ ! ${SLUICE_SANITIZE:-} ]] || skip "the sanitizers see the same pages in viewer.sh"
node "$ROOT/tests/web/main.js"
