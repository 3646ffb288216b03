; RUN: sluice opt %s --passes widen-indvars,dce --verify-each | FileCheck %s

; CHECK-LABEL: @signed(
; CHECK: [[N:%.*]] = sext i32 %n to i64
; CHECK: loop:
; CHECK-NEXT: %i.wide = phi i64
; CHECK-NOT: i32 %
; CHECK: icmp slt i64 %next.wide, [[N]]
define void @signed(ptr %p, i32 %row, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = add nsw i32 %row, %i
  %index = sext i32 %sum to i64
  %at = getelementptr i8, ptr %p, i64 %index
  store i8 1, ptr %at
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The test keeps it from wrapping.
; CHECK-LABEL: @unsigned(
; CHECK: phi i64
; CHECK: icmp ult i64
define void @unsigned(ptr %p, i32 %first, i32 %n) {
entry:
  %any = icmp ult i32 %first, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %at = getelementptr i8, ptr %p, i64 %index
  store i8 1, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Without the guard, the first step may wrap.
; CHECK-LABEL: @wrapping(
; CHECK: %i = phi i32
; CHECK: zext i32 %i
define void @wrapping(ptr %p, i32 %first, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %first, %entry ], [ %next, %loop ]
  %index = zext i32 %i to i64
  %at = getelementptr i8, ptr %p, i64 %index
  store i8 1, ptr %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
