#!/usr/bin/env bash
# Usage: run.sh FILE...
# Runs each file's `RUN:` lines in bash, as LLVM's lit would. A line that ends in a backslash goes
# on in the next. %s is the file, %S its folder and %t a scratch path. `not COMMAND` expects exit
# status 1 or 2. `REQUIRES: PROGRAM...` skips the test unless those are installed.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/../cli/lib.sh"

FILECHECK=${FILECHECK:-$(command -v FileCheck FileCheck-{19,22,21,20,18,17,16,15,14} || true)}
[[ $FILECHECK ]] || skip "FileCheck is not installed"

# LLVM IR keeps its comments, and a directive must not be able to match itself.
FileCheck() {
  sed -E '/^[[:space:]]*;+ *[A-Z][A-Z0-9_-]*(\{LITERAL\})?:/d' | command "${FILECHECK%%$'\n'*}" "$@"
}

not() {
  local status=0
  "$@" || status=$?
  [[ $status == [12] ]]
}

run_file() {
  local file=$1 folder=. line command='' count=0
  # shellcheck disable=SC2034 # the commands use it
  [[ $file != */* ]] || folder=${file%/*}
  while IFS= read -r -u 3 line; do
    if [[ $line == *REQUIRES:* ]]; then
      # shellcheck disable=SC2086 # a list of words
      need ${line#*REQUIRES:}
      continue
    fi
    command+=${line#*RUN:}
    if [[ $command == *\\ ]]; then
      command=${command%\\}
      continue
    fi
    command=${command//%s/'"$file"'}
    command=${command//%S/'"$folder"'}
    (eval "${command//%t/'"$TMP"/t'}") </dev/null || fail "$file: failed:$command"
    command='' count=$((count + 1))
  done 3< <(grep -aE '^[[:space:]]*[#;]+ *(RUN|REQUIRES):' "$file")
  ((count)) || fail "$file has no RUN line"
}

for file; do run_file "$file"; done
