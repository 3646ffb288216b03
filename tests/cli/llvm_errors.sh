#!/usr/bin/env bash
# Bad LLVM IR is refused with its place and its cause, and LLVM agrees that it is bad.
# shellcheck source=tests/cli/lib.sh
source "$(dirname "$0")/lib.sh"
cd "$TMP"

refused() { # refused MESSAGE TEXT
  printf '%b' "$2" >bad.ll
  expect_error "bad.ll:$1" sluice opt bad.ll
  expect_equal "$(<"$TMP/stdout")" ""
  expect_error "bad.ll:$1" sluice check bad.ll
  if command -v llvm-as-19 >/dev/null && (llvm-as-19 -disable-output bad.ll || exit 1) 2>/dev/null; then
    fail "LLVM accepts: $2"
  fi
}

body() { # body MESSAGE STATEMENTS, which start on line 2
  refused "$1" "define i32 @f(i32 %a, i1 %c, ptr %p) personality ptr @f {\n$2\n}"
}

body "2:9: error: %x is not defined" 'ret i32 %x'
body "2:20: error: %x is defined twice" '%x = add i32 %a, 1 %x = add i32 %a, 2 ret i32 %x'
body "2:1: error: %a is defined twice" 'a: ret i32 0'
body "2:10: error: there is no label %b" 'br label %b'
body "2:13: error: nothing may jump to the entry" 'e: br label %e'
body "2:9: error: %c has the type i1, not i32" 'ret i32 %c'
body "2:1: error: the function returns i32, not i1" 'ret i1 %c'
body "2:12: error: %e is a label" 'e: ret i32 %e'
body "3:1: error: numbers must go up" '%5 = add i32 1, 1\n%4 = add i32 1, 1 ret i32 0'
body "3:1: error: the block before this does not end" '%x = add i32 1, 1\nb: ret i32 0'
body "2:6: error: expected an instruction, found 'frob'" '%x = frob i32 %a ret i32 0'
body "2:10: error: add cannot be 'exact'" '%x = add exact i32 %a, 1 ret i32 0'
body "2:1: error: fadd cannot take" '%x = fadd i32 %a, %a ret i32 0'
body "2:1: error: zext cannot turn i32 into i8" '%x = zext i32 %a to i8 ret i32 0'
body "2:1: error: an address must be a pointer" '%x = load i32, i32 %a ret i32 0'
body "2:1: error: { i8 } has no such member" '%x = getelementptr {i8}, ptr %p, i32 0, i32 1 ret i32 0'
body "2:1: error: this instruction has no result" '%x = store i32 0, ptr %p ret i32 0'
body "2:13: error: a float cannot hold" 'store float 0.1, ptr %p ret i32 0'
body "2:9: error: this is not a constant of the type i32" 'ret i32 null'
body "2:11: error: @g is not declared" 'call void @g() ret i32 0'
body "2:17: error: !7 is not defined" 'ret i32 0, !dbg !7'
body "2:42: error: the switch already has" 'switch i32 %a, label %b [i32 1, label %b i32 1, label %b] b: ret i32 0'
body "3:4: error: a phi needs one value for each of the 2" 'e: br i1 %c, label %b, label %b\nb: %x = phi i32 [0, %e] ret i32 %x'
body "3:21: error: this does not match an edge" 'br label %b\nb: %x = phi i32 [0, %b] ret i32 %x'
body "3:30: error: the phi already has another" 'e: br i1 %c, label %b, label %b\nb: %x = phi i32 [0, %e], [1, %e] ret i32 %x'
body "3:22: error: only a phi may come before" 'e: br label %b\nb: %y = add i32 1, 1 %x = phi i32 [0, %e] ret i32 %x'
body "2:14: error: %x is not defined on every path" '%x = add i32 %x, 1 ret i32 0'
body "4:12: error: %x is not defined on every path" 'br i1 %c, label %l, label %r\nl: %x = add i32 1, 1 br label %r\nr: ret i32 %x'
body "4:39: error: %x is not defined on every path" '%x = invoke i32 %p() to label %n unwind label %u\nn: ret i32 %x\nu: %l = landingpad i8 cleanup ret i32 %x'
body "2:43: error: unwinding must lead to" 'invoke void %p() to label %n unwind label %n\nn: ret i32 0'

refused "1:18: error: this '{' is never closed" 'define void @f() {\n  ret void\n'
refused "1:23: error: this string is never closed" '@g = global [1 x i8] c"a'
refused "2:1: error: @g is defined twice" '@g = global i8 0\n@g = global i8 1'
refused "1:17: error: @h is not declared" '@g = global ptr @h'
refused "1:13: error: the type %t is not defined" '@g = global %t zeroinitializer'
refused "1:18: error: expected a function, global" '@g = global i8 0 junk'
refused "1:34: error: the function has no such label" '@g = global ptr blockaddress(@f, %b)\ndefine void @f() { ret void }'
refused "1:38: error: a constant can name a label only in a blockaddress" '@g = alias i8, ptr getelementptr(@f, %b)\ndefine void @f() { b: ret void }'
refused "1:1: error: expected a function, global, type or metadata node, found the character U+00A0" '\xc2\xa0@g = global i8 0'

# Constants are checked throughout, whether or not a pass would look inside.
refused "1:24: error: this is not a constant of the type [2 x i8]" '@g = constant [2 x i8] [i8 1]'
refused "1:24: error: this is not a constant of the type [1 x i8]" '@g = constant [1 x i8] [i8 1, i8 2]'
refused "1:24: error: this is not a constant of the type [2 x i8]" '@g = constant [2 x i8] c"a\\0Ab"'
refused "1:20: error: this is not a constant of the type { i8 }" '@g = constant {i8} [i8 1]'
refused "1:21: error: expected a member of the type i8, not i16" '@g = constant {i8} {i16 1}'
refused "1:28: error: expected a value, found 'x'" '@g = constant [1 x i8] [i8 x]'
refused "1:18: error: this is not a constant of the type i8" '@g = constant i8 1.5'
body "2:37: error: expected ','" '%x = load i8, ptr getelementptr (i8 ptr @f, i64 1) ret i32 0'
body "2:34: error: expected 'to'" '%x = load i8, ptr bitcast (ptr @f) ret i32 0'
body "2:9: error: this is not a constant of the type i32" 'ret i32 ptrtoint (ptr @f to i64)'
body "2:20: error: a debug record must end with a location" '#dbg_value(i32 %a, i32 %a) ret i32 0'

printf '%%t = type { [2 x %%t] }' >self.ll
expect_error "self.ll:1:1: error: this type contains itself" sluice check self.ll
printf '@g = external global %s' "$(printf '{%.0s' {1..9999})$(printf '}%.0s' {1..9999})" >deep.ll
expect_error "a type may nest at most 256 deep" sluice check deep.ll
printf '@g = global i8 %s' "$(printf 'add (i8 1, i8 %.0s' {1..9999})0$(printf ')%.0s' {1..9999})" >deep.ll
expect_error "a constant may nest at most 256 deep" sluice check deep.ll
printf 'BC\xc0\xde\x35\x14\0\0' >module.bc
expect_error "llvm-dis" sluice opt module.bc

# Each function reports its first fault, in the order of the text, and the others are not read
# when one is asked for.
printf 'define void @%s() { %s }\n' f 'ret i8 0' good 'ret void' h 'br label %x' >two.ll
expect_error "two.ll:1:" sluice check two.ll
expect_contains "$TMP/stderr" "two.ll:3:"
expect_status 0 sluice analyze cfg two.ll --function good
expect_status 0 sluice opt two.ll --function good
expect_same two.ll "$TMP/stdout"
