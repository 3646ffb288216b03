; The hints stand on the jump back to a test at the top, as clang writes them.
; RUN: sluice opt %s -O2 --verify-each | FileCheck %s
declare void @use(i32)

; CHECK-LABEL: @never(
; CHECK: call void @use
; CHECK-NOT: call void @use
; CHECK: br i1 {{.*}} !llvm.loop !0
define void @never(i1 %skip) {
entry:
  br i1 %skip, label %done, label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 2
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  br label %test, !llvm.loop !0
done:
  ret void
}

; The first loop's latch comes to lead straight into the second.
; CHECK-LABEL: @never_twice(
; CHECK-COUNT-2: !llvm.loop
define void @never_twice(ptr %p) {
entry:
  br label %first
first:
  %i = phi i32 [ 0, %entry ], [ %i1, %first ]
  store volatile i32 %i, ptr %p
  %i1 = add nsw i32 %i, 1
  %more = icmp slt i32 %i1, 4
  br i1 %more, label %first, label %between, !llvm.loop !6
between:
  br label %second
second:
  %j = phi i32 [ 0, %between ], [ %j1, %second ]
  store volatile i32 %j, ptr %p
  %j1 = add nsw i32 %j, 1
  %again = icmp slt i32 %j1, 4
  br i1 %again, label %second, label %done, !llvm.loop !7
done:
  ret void
}

; CHECK-LABEL: @fully(
; CHECK-COUNT-100: call void @use
; CHECK-NEXT: ret void
define void @fully() {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 100
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  br label %test, !llvm.loop !2
done:
  ret void
}

; The call may not return, so each copy keeps its test.
; CHECK-LABEL: @thrice(
; CHECK-COUNT-3: call void @use
; CHECK-NOT: call void @use
; CHECK: }
define void @thrice(i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  call void @use(i32 %i)
  %next = add nsw i32 %i, 1
  br label %test, !llvm.loop !4
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.full"}
!4 = distinct !{!4, !5}
!5 = !{!"llvm.loop.unroll.count", i32 3}
!6 = distinct !{!6, !1}
!7 = distinct !{!7, !1}
