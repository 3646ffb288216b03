; RUN: sluice opt %s --passes exit-tests,dce --verify-each | FileCheck %s
declare void @use(i32)

; CHECK-LABEL: @up_to(
; CHECK: [[END:%.*]] = add i32 %n, 1
; CHECK: icmp ne i32 %next, [[END]]
define void @up_to(i32 %n) {
entry:
  %any = icmp sle i32 0, %n
  br i1 %any, label %loop, label %done
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  %more = icmp sle i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; It may step over its bound.
; CHECK-LABEL: @by_two(
; CHECK: icmp slt i32 %next, %n
define void @by_two(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @use(i32 %i)
  %next = add nsw i32 %i, 2
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}
