; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

declare ptr @malloc(i64)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare ptr @_Znwm(i64) nobuiltin
declare void @_ZdlPv(ptr) nobuiltin nounwind
declare i32 @personality(...)

; CHECK-LABEL: @only_zeros(
; CHECK-NOT: call
; CHECK: ret i32 0
define i32 @only_zeros() {
  %p = call ptr @calloc(i64 2, i64 4)
  %failed = icmp eq ptr %p, null
  br i1 %failed, label %fail, label %go
fail:
  ret i32 1
go:
  %value = load i32, ptr %p
  call void @free(ptr %p)
  ret i32 %value
}

; CHECK-LABEL: @new_expression(
; CHECK-NEXT: ret i32 %x
define i32 @new_expression(i32 %x) personality ptr @personality {
  %p = invoke ptr @_Znwm(i64 4) builtin to label %go unwind label %pad
go:
  store i32 %x, ptr %p
  %value = load i32, ptr %p
  call void @_ZdlPv(ptr %p) builtin
  ret i32 %value
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %caught
}

; A program may replace the operators, and count the calls that it makes by name.
; CHECK-LABEL: @called_by_name(
; CHECK-NEXT: @_Znwm
; CHECK-NEXT: @_ZdlPv
define void @called_by_name() {
  %p = call ptr @_Znwm(i64 4)
  call void @_ZdlPv(ptr %p)
  ret void
}

; CHECK-LABEL: @store_before_free(
; CHECK-NEXT: @free
define void @store_before_free(ptr %p) {
  store i32 1, ptr %p
  call void @free(ptr %p)
  ret void
}
