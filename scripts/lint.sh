#!/usr/bin/env bash
# Runs every linter, also after one has failed. Needs build/ configured with the tests on.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
status=0

step() {
  echo "== $1"
  "${@:2}" || status=1
}

# shellcheck disable=SC2317 # called through step
tidy() {
  find src tools tests bench examples -name '*.c' -not -path '*/programs/*' -print0 |
    xargs -0 -n 8 -P "$(nproc)" clang-tidy-14 -p build --quiet 2> >(grep -v ' generated\.$' >&2)
}

mapfile -t sources < <(find include src tools tests bench examples -regex '.*\.\(c\|h\|cpp\)' \
  -not -path '*/programs/*')
mapfile -t scripts < <(find .ci scripts tests packaging -name '*.sh' -o -name '*.bash' -o -path .ci/run)
# The Python files of release 0.1.0 are not held to flake8.
mapfile -t programs < <(find bench examples scripts tests -name '*.py' | grep -vxFf .ci/unlinted-python)

step clang-format clang-format-14 --dry-run --Werror "${sources[@]}"
step "include directions" scripts/check-includes.sh
step ShellCheck shellcheck --severity=warning --shell=bash -x --source-path=SCRIPTDIR "${scripts[@]}"
step flake8 flake8 "${programs[@]}"
step "ESLint and tsc" npm run --silent lint
step clang-tidy tidy
exit $status
