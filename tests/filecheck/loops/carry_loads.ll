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

; The bytes that the next iteration reads may be those of the float.
; CHECK-LABEL: @retyped(
; CHECK: loop:
; CHECK: %bytes = load i32
define void @retyped(ptr %a, ptr %b, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %here = getelementptr i32, ptr %a, i64 %i
  %bytes = load i32, ptr %here
  %ahead = getelementptr i32, ptr %here, i64 1
  store i32 %bytes, ptr %ahead, !tbaa !3
  %other = getelementptr float, ptr %b, i64 %i
  store float 1.0, ptr %other, !tbaa !4
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret void
}

!0 = !{!"types"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
