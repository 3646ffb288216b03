; NEEDS: pre-loads
; RUN: sluice opt --passes pre-loads --verify-each %s | FileCheck %s
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s --check-prefix LEVEL

declare void @unknown()

; CHECK-LABEL: @one_arm(
; CHECK: call void @unknown()
; CHECK-NEXT: load i32, ptr %p
; CHECK: phi i32 {{.*}}[ 1, %top ]
; CHECK-NOT: load
; LEVEL-LABEL: @one_arm(
; LEVEL: phi i32
define i32 @one_arm(ptr %p, i1 %c) {
top:
  store i32 1, ptr %p
  br i1 %c, label %call, label %join
call:
  call void @unknown()
  br label %join
join:
  %value = load i32, ptr %p
  ret i32 %value
}

; The call may not return, and then the address need not be valid.
; CHECK-LABEL: @not_sure_to_run(
; CHECK-NOT: phi
; CHECK: %value = load i32
define i32 @not_sure_to_run(ptr %p, i1 %c) {
top:
  br i1 %c, label %store, label %join
store:
  store i32 1, ptr %p
  br label %join
join:
  call void @unknown() memory(none)
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @recurrence(
; CHECK: load i64
; CHECK: loop:
; CHECK-NOT: load
; CHECK: ret void
define void @recurrence(ptr %a, i64 %first) {
top:
  br label %loop
loop:
  %i = phi i64 [ %first, %top ], [ %next, %loop ]
  %before = add i64 %i, -1
  %from = getelementptr i64, ptr %a, i64 %before
  %last = load i64, ptr %from
  %new = mul i64 %last, 3
  %to = getelementptr i64, ptr %a, i64 %i
  store i64 %new, ptr %to
  %next = add i64 %i, 1
  %more = icmp slt i64 %next, 1000
  br i1 %more, label %loop, label %end
end:
  ret void
}
