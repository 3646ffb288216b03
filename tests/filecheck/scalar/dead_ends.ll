; RUN: sluice opt %s --passes fix-cfg,simplify-cfg --verify-each | FileCheck %s

; CHECK-LABEL: @idle_pad(
; CHECK-NOT: invoke
; CHECK: call void @may_throw()
; CHECK-NOT: landingpad
; CHECK: ret void
define void @idle_pad() personality ptr @handler {
entry:
  %slot = alloca i32
  invoke void @may_throw() to label %fine unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  %object = extractvalue { ptr, i32 } %caught, 0
  %kind = extractvalue { ptr, i32 } %caught, 1
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  br label %again
again:
  %half = insertvalue { ptr, i32 } poison, ptr %object, 0
  %whole = insertvalue { ptr, i32 } %half, i32 %kind, 1
  resume { ptr, i32 } %whole
fine:
  ret void
}

; CHECK-LABEL: @another_exception(
; CHECK: invoke
define void @another_exception({ ptr, i32 } %other) personality ptr @handler {
entry:
  invoke void @may_throw() to label %fine unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %other
fine:
  ret void
}

; A store cannot keep control from the `unreachable`, and a call can.
; CHECK-LABEL: @doomed(
; CHECK: switch i32 %x, label %fine [
; CHECK-NEXT: i32 2, label %escapes
; CHECK-NEXT: ]
define void @doomed(i32 %x, ptr %p) {
entry:
  switch i32 %x, label %fine [ i32 1, label %stores
                               i32 2, label %escapes ]
stores:
  store i32 0, ptr %p
  unreachable
escapes:
  call void @may_throw()
  unreachable
fine:
  ret void
}

declare void @may_throw()
declare i32 @handler(...)
declare void @llvm.lifetime.end.p0(i64, ptr)
