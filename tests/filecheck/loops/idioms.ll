; RUN: sluice opt %s --passes loop-idioms,indvars,gvn,dce,simplify-cfg --verify-each | FileCheck %s

; CHECK-LABEL: @fill(
; CHECK: call void @llvm.memset.p0.i64(ptr align 4 %{{.*}}, i8 -1, i64 400, i1 false)
; CHECK-NEXT: ret void
define void @fill(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i32, ptr %p, i32 %i
  store i32 -1, ptr %at, align 4
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Two fields make up the element, and the pointer is read afterwards.
; CHECK-LABEL: @fields(
; CHECK: call void @llvm.memset.p0.i64(ptr align 8 %begin, i8 0,
; CHECK-NOT: br
; CHECK: ret ptr
define ptr @fields(ptr %begin, ptr %end) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %begin, %entry ], [ %next, %loop ]
  %second = getelementptr inbounds i8, ptr %p, i64 8
  store double 0.0, ptr %second, align 8
  store ptr null, ptr %p, align 8
  %next = getelementptr inbounds i8, ptr %p, i64 16
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret ptr %next
}

; CHECK-LABEL: @gaps(
; CHECK-NOT: call
; CHECK: store i8 0
define void @gaps(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add nsw i64 %i, 2
  %more = icmp slt i64 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @copy(
; CHECK: call void @llvm.memcpy
; CHECK-NEXT: ret void
define void @copy(ptr noalias %to, ptr %from, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ %n, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, -1
  %source = getelementptr inbounds i16, ptr %from, i64 %next
  %target = getelementptr inbounds i16, ptr %to, i64 %next
  %x = load i16, ptr %source, align 2
  store i16 %x, ptr %target, align 2
  %more = icmp sgt i64 %next, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Moving down reads each element before it is written. Moving up spreads the first over all.
; CHECK-LABEL: @shift(
; CHECK: call void @llvm.memmove
; CHECK: up:
; CHECK: store i32
define void @shift(ptr %p) {
entry:
  br label %down
down:
  %i = phi i64 [ 0, %entry ], [ %i1, %down ]
  %i1 = add nsw i64 %i, 1
  %a = getelementptr inbounds i32, ptr %p, i64 %i
  %b = getelementptr inbounds i32, ptr %p, i64 %i1
  %x = load i32, ptr %b, align 4
  store i32 %x, ptr %a, align 4
  %more = icmp slt i64 %i1, 100
  br i1 %more, label %down, label %up
up:
  %j = phi i64 [ 0, %down ], [ %j1, %up ]
  %j1 = add nsw i64 %j, 1
  %c = getelementptr inbounds i32, ptr %p, i64 %j
  %d = getelementptr inbounds i32, ptr %p, i64 %j1
  %y = load i32, ptr %c, align 4
  store i32 %y, ptr %d, align 4
  %again = icmp slt i64 %j1, 100
  br i1 %again, label %up, label %done
done:
  ret void
}

; This may be the C library's own memset.
; CHECK-LABEL: @freestanding(
; CHECK-NOT: call
; CHECK: store i8 0
define void @freestanding(ptr %p, i64 %n) "no-builtins" {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr inbounds i8, ptr %p, i64 %i
  store i8 0, ptr %at
  %next = add i64 %i, 1
  %more = icmp ne i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
