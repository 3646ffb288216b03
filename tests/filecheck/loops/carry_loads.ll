; RUN: sluice opt %s --passes carry-loads,dce --verify-each | FileCheck %s

; a[i] = a[i - 1] + a[i] + a[i + 1] needs one load in each iteration.
; CHECK-LABEL: @sweep(
; CHECK-COUNT-2: load i32
; CHECK: loop:
; CHECK-DAG: phi i32 [ %left, %entry ], [ %sum, %loop ]
; CHECK-DAG: phi i32 [ %here, %entry ], [ %right, %loop ]
; CHECK: %right = load i32
define void @sweep(ptr %a, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 1, %entry ], [ %next, %loop ]
  %before = add i64 %i, -1
  %next = add i64 %i, 1
  %p = getelementptr i32, ptr %a, i64 %before
  %q = getelementptr i32, ptr %a, i64 %i
  %r = getelementptr i32, ptr %a, i64 %next
  %left = load i32, ptr %p
  %here = load i32, ptr %q
  %right = load i32, ptr %r
  %two = add i32 %left, %here
  %sum = add i32 %two, %right
  store i32 %sum, ptr %q
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second store may hit the cell.
; CHECK-LABEL: @disturbed(
; CHECK: loop:
; CHECK: %left = load i32
define void @disturbed(ptr %a, ptr %other, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %i, 1
  %p = getelementptr i32, ptr %a, i64 %i
  %q = getelementptr i32, ptr %a, i64 %next
  %left = load i32, ptr %p
  store i32 %left, ptr %q
  store i32 0, ptr %other
  %more = icmp slt i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
