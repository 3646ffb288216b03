#!/usr/bin/env bash
# Past a limit the refusal is quick and clear. Below the limits, a small stack is enough, and a
# shortage of memory is an error at whatever point it comes.
source "$(dirname "$0")/lib.sh"
[[ ! ${SLUICE_SANITIZE:-} ]] || skip "sanitizers cannot run under a cap on memory"
cd "$TMP"

repeat() { head -c "$2" /dev/zero | sed "s/\x0/$1/g"; }
# Each thread reserves address space, so their number must not depend on the machine.
capped() { (ulimit -v 400000 -t 30 -s 256 && sluice "$@" -j2); }

deep=200000
echo "@main(p: $(repeat 'ptr<' $deep)int$(repeat '>' $deep)) {}" >type.bril
echo "{\"functions\": [{\"name\": \"f\", \"type\": $(repeat '{"ptr":' $deep)\"int\"$(repeat '}' $deep)}]}" >type.json
echo "declare void @f($(repeat '{' $deep)i8$(repeat '}' $deep))" >type.ll
for file in type.{bril,json,ll}; do expect_error 256 capped check $file; done

# What Sluice does not interpret may nest without limit.
echo "{\"functions\": [], \"other\": $(repeat '[' $deep)$(repeat ']' $deep)}" >foreign.json
echo "!0 = $(repeat '!{' $deep)$(repeat '}' $deep)" >foreign.ll
expect_status 0 capped check foreign.{json,ll}

echo '@main { call @main; }' >endless.bril
expect_status 2 capped run --max-stack 64 endless.bril
expect_contains stderr stack

# Worker threads get the same stack size as the main one.
for shape in $("$SLUICE_BUILD/generate_bril" shapes); do
  "$SLUICE_BUILD/generate_bril" shape "$shape" 10000 >"$shape.bril"
  for command in opt 'analyze structure' 'analyze postdom --json' 'graph dom'; do
    # shellcheck disable=SC2086 # several words
    expect_status 0 capped $command "$shape.bril" -o /dev/null
  done
done

"$SLUICE_BUILD/generate_bril" shape functions 20000 >many.bril
sluice opt many.bril -o wanted.bril
kilobytes=4000 # what it takes to load the program depends on the system
until (ulimit -v $kilobytes -s 256 && sluice --version) &>/dev/null; do ((kilobytes += 1000)); done
for ((kilobytes += 1000; ; kilobytes += kilobytes / 4)); do
  if (ulimit -v $kilobytes -s 256 && sluice opt -j2 many.bril -o out.bril 2>stderr); then break; fi
  expect_equal "$(<stderr)" 'sluice: error: out of memory'
  [[ ! -e out.bril ]] || fail "a failure left its output behind"
done
expect_same out.bril wanted.bril
