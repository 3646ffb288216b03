; What holds for a function need not hold for each call of it.
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

declare void @free(ptr)
declare void @_ZdlPv(ptr) nobuiltin
@deleter = constant ptr @_ZdlPv

; CHECK-LABEL: @other_signature(
; CHECK-NEXT: store i32 1
define void @other_signature(ptr %p, ptr %q) {
  store i32 1, ptr %p
  call void @free(ptr %p, ptr %q)
  call void @free()
  ret void
}

; The program's own operator may look at what it is given.
; CHECK-LABEL: @becomes_direct(
; CHECK-NEXT: store i32 0
; CHECK-NEXT: call void @_ZdlPv
define void @becomes_direct(ptr %p) {
  %delete = load ptr, ptr @deleter
  store i32 0, ptr %p
  call void %delete(ptr %p)
  ret void
}

define i32 @first(ptr byval([4 x i32]) %copy) noinline memory(none) {
  %value = load i32, ptr %copy
  ret i32 %value
}

; CHECK-LABEL: @copies(
; CHECK-NEXT: store i32 5
define i32 @copies(ptr noalias %p) nounwind {
  store i32 5, ptr %p
  %value = call i32 @first(ptr byval([4 x i32]) %p) nounwind
  store i32 6, ptr %p
  ret i32 %value
}
