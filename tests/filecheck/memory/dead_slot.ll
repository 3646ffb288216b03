; A store that may never run leaves its loop only if the slot is alive: a dead one may lie where
; another does.
; RUN: sluice opt --only --passes sink-stores --verify-each %s | FileCheck %s

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
declare void @fill(ptr nocapture)
declare i1 @wanted(i64)

; CHECK-LABEL: @alive(
; CHECK: end:
; CHECK-NEXT: store
define void @alive(i64 %n) {
top:
  %slot = alloca i64, align 8
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  call void @fill(ptr %slot)
  br label %loop
loop:
  %i = phi i64 [ 0, %top ], [ %next, %latch ]
  %wanted = call i1 @wanted(i64 %i)
  br i1 %wanted, label %write, label %latch
write:
  store i64 %i, ptr %slot, align 8
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @dead(
; CHECK: write:
; CHECK-NEXT: store
define void @dead(i64 %n) {
top:
  %slot = alloca i64, align 8
  call void @llvm.lifetime.start.p0(i64 8, ptr %slot)
  call void @fill(ptr %slot)
  call void @llvm.lifetime.end.p0(i64 8, ptr %slot)
  br label %loop
loop:
  %i = phi i64 [ 0, %top ], [ %next, %latch ]
  %wanted = call i1 @wanted(i64 %i)
  br i1 %wanted, label %write, label %latch
write:
  store i64 %i, ptr %slot, align 8
  br label %latch
latch:
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}
