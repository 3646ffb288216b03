; RUN: sluice opt %s --passes tail-calls --verify-each | FileCheck %s

declare i32 @next(i32)
declare void @keep(ptr)
declare i32 @setjmp(ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; CHECK-LABEL: @last_only(
; CHECK-NEXT: %a = call i32 @next
; CHECK-NEXT: %b = tail call i32 @next
define i32 @last_only(i32 %x) {
  %a = call i32 @next(i32 %x)
  %b = call i32 @next(i32 %a)
  ret i32 %b
}

; The callee can reach the slot only on the way through %late.
; CHECK-LABEL: @before_and_after_escape(
; CHECK: %a = tail call i32 @next
; CHECK: %b = call i32 @next
define i32 @before_and_after_escape(i1 %c) {
  %slot = alloca i32
  store i32 1, ptr %slot
  br i1 %c, label %early, label %late
early:
  %a = call i32 @next(i32 0)
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  br label %end
late:
  call void @keep(ptr %slot)
  br label %later
later:
  %b = call i32 @next(i32 1)
  br label %end
end:
  %r = phi i32 [ %a, %early ], [ %b, %later ]
  ret i32 %r
}

; CHECK-NOT: {{ tail call}}
define void @stored_address(ptr %p) {
  %slot = alloca i32
  store ptr %slot, ptr %p
  call void @keep(ptr %p)
  ret void
}

define void @own_copy(ptr byval(i32) %p) {
  call void @keep(ptr %p)
  ret void
}

define void @may_come_back(ptr %p) {
  %r = call i32 @setjmp(ptr %p)
  call void @keep(ptr %p)
  ret void
}

define void @forbidden(ptr %p) {
  notail call void @keep(ptr %p)
  ret void
}
