; RUN: sluice opt %s --passes adce,simplify-cfg --verify-each | FileCheck %s

; CHECK-LABEL: @must_progress(
; CHECK-NOT: br
; CHECK: ret void
define void @must_progress(ptr %list) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %list, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %p
  %more = icmp ne ptr %next, null
  br i1 %more, label %loop, label %done, !llvm.loop !0
done:
  ret void
}

; The list may be a ring.
; CHECK-LABEL: @may_spin(
; CHECK: br i1 %more
define void @may_spin(ptr %list) {
entry:
  br label %loop
loop:
  %p = phi ptr [ %list, %entry ], [ %next, %loop ]
  %next = load ptr, ptr %p
  %more = icmp ne ptr %next, null
  br i1 %more, label %loop, label %done
done:
  ret void
}

; A volatile load is progress.
; CHECK-LABEL: @waits(
; CHECK: br i1 %busy
define void @waits(ptr %flag) mustprogress {
entry:
  br label %loop
loop:
  %busy = load volatile i1, ptr %flag
  br i1 %busy, label %loop, label %done
done:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
