#!/usr/bin/env bash
# Help, options, exit statuses, colour, progress and completion.
source "$(dirname "$0")/lib.sh"
cd "$TMP"
cp "$ROOT/examples/squares.bril" good.bril
printf '@main {\n  jmp .nowhere;\n}\n' >bad.bril

expect_status 0 sluice --version
expect_status 1 sluice
for command in $(sluice --complete ''); do
  expect_status 0 sluice help "$command"
  expect_contains stdout "Usage: sluice $command"
  # Every option of a compiler driver is clang's.
  [[ $command == @(cc|c++) ]] || expect_same stdout <(sluice "$command" --help)
  expect_contains <(sluice --man-page) ".SS \"sluice $command "
  expect_contains "$ROOT/docs/commands.md" "sluice $command"
  for option in $(sluice --complete "$command" --); do
    grep -rqF -- "$option" "$ROOT/docs" || fail "the manual does not have $command $option"
  done
done

expect_error 'unknown command `optimise`' sluice optimise good.bril
expect_error '`--fast` is not an option of `opt`' sluice opt --fast good.bril
expect_error '-o needs a value' sluice opt good.bril -o
expect_error '--only takes no value' sluice opt --only=yes good.bril
expect_error 'from 0 to 2, not `3`' sluice opt -O3 good.bril
expect_error 'not `-1`' sluice opt -j -1 good.bril
expect_error 'either -O or --passes' sluice opt -O1 --passes dce good.bril
expect_error 'choose bril, json or llvm' sluice convert --to yaml good.bril
expect_error '`bad.bril` is a second' sluice opt good.bril bad.bril
expect_error 'cannot be written as LLVM IR' sluice convert good.bril -o good.ll
expect_error 'unknown pass `nope`' sluice passes nope
expect_contains <(sluice passes) licm
expect_contains <(sluice passes licm) 'follows        dead-blocks'
expect_contains <(sluice passes regroup) 'in textbooks   reassociation'
expect_contains <(sluice passes regroup) 'in LLVM        reassociate'
for pass in $(sluice passes | awk '/^[a-z]/ { print $1 }'); do
  sluice passes "$pass" | grep -q '^in textbooks   [^(]' || fail "$pass has no textbook name"
done

# Options stand anywhere, and `--` ends them.
cp good.bril ./-odd.bril
expect_same <(sluice opt -O1 good.bril) <(sluice opt good.bril --level=1)
expect_same <(sluice opt good.bril) <(sluice opt -- -odd.bril)
expect_same <(sluice opt -O0 good.bril) <(sluice convert good.bril -o -)
expect_same <(sluice opt good.bril --passes licm,dce) <(sluice opt good.bril --passes licm --passes dce)
expect_error "no pass called 'nope'" sluice opt good.bril --skip nope --skip dce
expect_status 0 sluice opt good.bril --time-passes
expect_contains stderr total

# `check` goes on to each file.
expect_error 'bad.bril:2:' sluice check missing.bril bad.bril good.bril
expect_contains stderr 'missing.bril: error: No such file'

expect_contains <(sluice --complete opt --passes dce,li) dce,licm
expect_output $'bril\njson' sluice --complete convert x.bril --to ''
expect_contains <(sluice --complete lint --ignore never-exits,un) never-exits,unused-function
expect_contains <(sluice --complete passes --rules '') mul-power
expect_contains <(sluice --complete help '') analyze
expect_output '' sluice --complete opt -o ''
source "$ROOT/packaging/sluice.bash"
COMP_WORDS=(sluice opt --veri) COMP_CWORD=2
_sluice sluice --veri
expect_equal "${COMPREPLY[*]}" --verify-each

need script
on_terminal() { TERM=xterm script -qec "$1" /dev/null </dev/null || true; }
red=$'\033[1;31m'
expect_contains <(NO_COLOR='' on_terminal 'sluice check bad.bril') "$red"
expect_contains <(sluice check --color always bad.bril 2>&1) "$red"
[[ $(NO_COLOR=1 on_terminal 'sluice check bad.bril') != *"$red"* ]] || fail "NO_COLOR was ignored"
[[ $(sluice check bad.bril 2>&1) != *"$red"* ]] || fail "a pipe got colour"

# The input arrives only once progress has been shown, however slow the machine.
mkfifo slow.bril
on_terminal 'sluice check slow.bril' >screen &
until grep -qs 'sluice: reading' screen; do
  kill -0 $! || fail "it ended without its input: $(<screen)"
  sleep 0.1
done
cat good.bril >slow.bril
wait
expect_contains screen 'sluice: reading... 1.0 s'
[[ $(<screen) == *$'\r\033[K' ]] || fail "the progress line was left on the screen"
