; Each function stores 1, does something else, and loads: `ret i32 1` shows that they do not alias.
; RUN: sluice opt --verify-each --only --passes forward-loads %s | FileCheck %s
target datalayout = "e-i64:64"

@a = global [4 x i32] zeroinitializer
@b = global i32 0
@also_b = alias i32, ptr @b
declare void @unknown()
declare void @look(ptr nocapture)
declare void @keep(ptr)
declare noalias ptr @malloc(i64) memory(inaccessiblemem: readwrite)

; CHECK-LABEL: @parameters(
; CHECK: ret i32 %r
define i32 @parameters(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @no_alias(
; CHECK: ret i32 1
define i32 @no_alias(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  call void @unknown()
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @globals(
; CHECK: ret i32 1
define i32 @globals() {
  store i32 1, ptr getelementptr (i8, ptr @a, i64 4)
  store i32 2, ptr @b
  store i32 3, ptr @a
  %new = call ptr @malloc(i64 4)
  store i32 4, ptr %new
  %at = getelementptr i32, ptr @a, i64 1
  %r = load i32, ptr %at
  ret i32 %r
}

; CHECK-LABEL: @global_alias(
; CHECK: ret i32 %r
define i32 @global_alias() {
  store i32 1, ptr @b
  store i32 2, ptr @also_b
  %r = load i32, ptr @b
  ret i32 %r
}

; CHECK-LABEL: @neighbours(
; CHECK: ret i32 1
define i32 @neighbours(ptr %p, i32 %i) {
  %here = getelementptr i32, ptr %p, i32 %i
  %j = add nsw i32 %i, 1
  %next = getelementptr i32, ptr %p, i32 %j
  store i32 1, ptr %here
  store i32 2, ptr %next
  %r = load i32, ptr %here
  ret i32 %r
}

; The index may wrap before it is widened, so this need not be the cell that was stored.
; CHECK-LABEL: @wrapping(
; CHECK: ret i32 %r
define i32 @wrapping(ptr %p, i8 %i) {
  %here = getelementptr i32, ptr %p, i8 %i
  %next = getelementptr i32, ptr %here, i64 1
  %j = add i8 %i, 1
  %maybe = getelementptr i32, ptr %p, i8 %j
  store i32 1, ptr %next
  %r = load i32, ptr %maybe
  ret i32 %r
}

; CHECK-LABEL: @other_field(
; CHECK: ret i32 1
define i32 @other_field(ptr %p, i64 %i, i64 %j) {
  %x = getelementptr { i32, i32 }, ptr %p, i64 %i, i32 0
  %y = getelementptr { i32, i32 }, ptr %p, i64 %j, i32 1
  store i32 1, ptr %x
  store i32 2, ptr %y
  %r = load i32, ptr %x
  ret i32 %r
}

; CHECK-LABEL: @overlap(
; CHECK: ret i32 %r
define i32 @overlap(ptr %p) {
  %inside = getelementptr i8, ptr %p, i64 3
  store i32 1, ptr %p
  store i16 2, ptr %inside
  %r = load i32, ptr %p
  ret i32 %r
}

; CHECK-LABEL: @not_captured(
; CHECK: ret i32 1
define i32 @not_captured() {
  %slot = alloca i32
  call void @look(ptr %slot)
  store i32 1, ptr %slot
  call void @unknown()
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @captured(
; CHECK: ret i32 %r
define i32 @captured() {
  %slot = alloca i32
  call void @keep(ptr %slot)
  store i32 1, ptr %slot
  call void @unknown()
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @selected(
; CHECK: ret i32 %r
define i32 @selected(i1 %c, ptr %p) {
  %slot = alloca i32
  %either = select i1 %c, ptr %slot, ptr %p
  store i32 1, ptr %slot
  store i32 2, ptr %either
  %r = load i32, ptr %slot
  ret i32 %r
}

; CHECK-LABEL: @acquires(
; CHECK: ret i32 %r
define i32 @acquires(ptr %flag) {
  store i32 1, ptr @b
  %seen = load atomic i32, ptr %flag acquire, align 4
  %r = load i32, ptr @b
  ret i32 %r
}

; A masked index stays within its table, and reaches only the last byte of it.
; CHECK-LABEL: @masked_index(
; CHECK: %last = load i8
; CHECK-NEXT: %sum = add i8 %last, 2
define i8 @masked_index(ptr %table, i32 %i) {
  %end = getelementptr i8, ptr %table, i64 63
  %beyond = getelementptr i8, ptr %table, i64 64
  store i8 1, ptr %end
  store i8 2, ptr %beyond
  %index = and i32 %i, 63
  %entry = getelementptr i8, ptr %table, i32 %index
  store i8 3, ptr %entry
  %last = load i8, ptr %end
  %next = load i8, ptr %beyond
  %sum = add i8 %last, %next
  ret i8 %sum
}
