; The inner loop must make progress, and the outer one need not: it may not inherit the promise.
; RUN: sluice opt -O1 %s | FileCheck %s
; RUN: sluice opt -O2 %s | FileCheck %s

; CHECK-LABEL: @endless(
; CHECK-NOT: !llvm.loop
; CHECK: }
define void @endless() {
  br label %outer
outer:
  br label %inner
inner:
  br i1 false, label %inner, label %outer, !llvm.loop !0
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
