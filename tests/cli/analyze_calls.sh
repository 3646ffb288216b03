#!/usr/bin/env bash
# The call graph joins files as a linker would.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
need jq dot xmllint
cd "$TMP"

cat >a.ll <<'EOF'
declare void @even()
declare void @puts()
define internal void @helper() { call void @puts() ret void }
define void @odd() { call void @even() ret void }
define internal void @callback() { ret void }
define void @main(ptr %f) { call void @odd() call void %f(ptr @callback) ret void }
EOF
cat >b.ll <<'EOF'
declare void @odd()
define internal void @helper() { ret void }
define void @even() { call void @odd() call void @helper() call void @odd() ret void }
EOF
rows() {
  sluice analyze calls --json "$@" | jq -r '.functions[] | [.name, .callees, .callers, .indirect_calls,
    (to_entries[] | select(.value == true).key)] | flatten | join(" ")'
}

expect_output 'helper puts 0
odd even even main 0 recursive reachable
callback 0 address_taken reachable
main odd 1 reachable
helper even 0 reachable
even odd helper odd 0 recursive reachable' rows a.ll b.ll
expect_output 'even odd helper 0 reachable' rows b.ll --function even
expect_contains <(sluice analyze calls a.ll b.ll) 'helper  a.ll  [never reached]'
expect_output '["a.ll"]' jq -c '[.findings[].file]' <(sluice lint --json a.ll b.ll)

cat >aliases.ll <<'EOF'
@even = alias void (), ptr @base
@spare = alias void (), ptr @unused
define void @base() { ret void }
define void @unused() { ret void }
EOF
expect_output 'base odd 0 reachable' rows a.ll aliases.ll --function base
expect_output 'unused 0' rows a.ll aliases.ll --function unused
expect_output 'unused 0 reachable' rows aliases.ll --function unused

expect_output 6 grep -c -- '->' <(sluice graph calls a.ll b.ll - <<<'@main { call @main; }')
sluice graph calls a.ll b.ll | dot -Tplain >/dev/null
sluice graph calls a.ll b.ll --function odd -o calls.svg
expect_output 3 xmllint --xpath 'count(//*[@class="name"])' calls.svg
