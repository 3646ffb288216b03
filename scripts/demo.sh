#!/usr/bin/env bash
# Analyses, optimises and runs an example, showing each command.
set -euo pipefail
cd "$(dirname "$0")/.."

show() {
  printf '\n$ %s\n' "$1"
  eval "$1" 2>&1
}

show 'build/sluice analyze dom examples/squares.bril'
show 'build/sluice opt examples/squares.bril'
show 'build/sluice run -p examples/squares.bril 100'
show 'build/sluice opt examples/squares.bril | build/sluice run -p - 100'
