; RUN: sluice opt %s --passes gvn,dce --verify-each | FileCheck %s

%pair = type { i32, { i32, i32 } }

; CHECK-LABEL: @fields(
; CHECK-NEXT: %last = getelementptr inbounds i8, ptr %p, i64 8
; CHECK-NEXT: call void @use(ptr %last, ptr %last)
define void @fields(ptr %p) {
  %inner = getelementptr inbounds %pair, ptr %p, i32 0, i32 1
  %last = getelementptr inbounds { i32, i32 }, ptr %inner, i32 0, i32 1
  %third = getelementptr inbounds i32, ptr %p, i64 2
  call void @use(ptr %last, ptr %third)
  ret void
}

; CHECK-LABEL: @length(
; CHECK-NEXT: ret i64 %n
define i64 @length(ptr %begin, i64 %n) {
  %end = getelementptr inbounds i32, ptr %begin, i64 %n
  %a = ptrtoint ptr %end to i64
  %b = ptrtoint ptr %begin to i64
  %bytes = sub i64 %a, %b
  %count = sdiv exact i64 %bytes, 4
  ret i64 %count
}

; CHECK-LABEL: @before(
; CHECK-NEXT: %less = icmp slt i64 %i, %j
define i1 @before(ptr %p, i64 %i, i64 %j) {
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i32, ptr %p, i64 %j
  %less = icmp ult ptr %a, %b
  ret i1 %less
}

; Without inbounds the address may wrap.
; CHECK-LABEL: @may_wrap(
; CHECK: icmp ult ptr %a, %p
define i1 @may_wrap(ptr %p, i64 %i) {
  %a = getelementptr i32, ptr %p, i64 %i
  %less = icmp ult ptr %a, %p
  ret i1 %less
}

; CHECK-LABEL: @heap_or_stack(
; CHECK: ret i1 false
define i1 @heap_or_stack() {
  %slot = alloca [32 x i8]
  %buffer = getelementptr inbounds i8, ptr %slot, i64 16
  %heap = call noalias ptr @malloc(i64 64)
  %same = icmp eq ptr %heap, %buffer
  ret i1 %same
}

; Equal addresses need not be the same pointer.
; CHECK-LABEL: @provenance(
; CHECK: select
define ptr @provenance(ptr %p, ptr %q) {
  %same = icmp eq ptr %p, %q
  %chosen = select i1 %same, ptr %p, ptr %q
  ret ptr %chosen
}

declare void @use(ptr, ptr)
declare ptr @malloc(i64)

@table = global [10 x i32] zeroinitializer
@other = global [10 x i32] zeroinitializer

; CHECK-LABEL: @length_of_global(
; CHECK-NEXT: ret i64 36
define i64 @length_of_global() {
  %second = getelementptr i32, ptr @table, i64 1
  %a = ptrtoint ptr getelementptr (i32, ptr @table, i64 10) to i64
  %b = ptrtoint ptr %second to i64
  %bytes = sub i64 %a, %b
  %is_empty = icmp eq ptr @table, getelementptr (i32, ptr @table, i64 10)
  %result = select i1 %is_empty, i64 0, i64 %bytes
  ret i64 %result
}

; One global may end where another starts.
; CHECK-LABEL: @end_of_another(
; CHECK-NEXT: icmp eq
define i1 @end_of_another() {
  %same = icmp eq ptr @other, getelementptr (i32, ptr @table, i64 10)
  ret i1 %same
}
