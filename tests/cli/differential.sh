#!/usr/bin/env bash
# A seeded share of the random programs. Run `differential COUNT SEED` for a longer campaign.
source "$(dirname "$0")/lib.sh"

count=2000
[[ -z ${SLUICE_SANITIZE:-} ]] || count=200
"$SLUICE_BUILD/differential" "$count" 1
"$SLUICE_BUILD/differential" $((count / 10)) 1000000 each

# Every hard shape is a program too.
for shape in $("$SLUICE_BUILD/generate_bril" shapes); do
  "$SLUICE_BUILD/generate_bril" shape "$shape" 500 >"$TMP/shape.bril"
  printed=$(sluice run "$TMP/shape.bril" 7)
  for level in -O1 -O2; do
    sluice opt "$level" --verify-each "$TMP/shape.bril" -o "$TMP/optimised.bril"
    expect_output "$printed" sluice run "$TMP/optimised.bril" 7
  done
done
