; If two loops came to share a header, one's promise to end would hold for both.
; RUN: sluice opt --passes simplify-cfg %s | FileCheck %s

; CHECK-LABEL: @outer_ends(
; CHECK: br i1 %hit, label %latch, label %inner{{$}}
; CHECK: br i1 %more, label %outer, label %done, !llvm.loop
define void @outer_ends(i32 %n, i32 %stop) {
top:
  br label %outer
outer:
  %start = phi i32 [ 0, %top ], [ %next, %latch ]
  br label %inner
inner:
  %k = phi i32 [ %start, %outer ], [ %next, %inner ]
  %next = add i32 %k, 2
  %hit = icmp eq i32 %next, %stop
  br i1 %hit, label %latch, label %inner
latch:
  %more = icmp ult i32 %next, %n
  br i1 %more, label %outer, label %done, !llvm.loop !0
done:
  ret void
}

; CHECK-LABEL: @inner_ends(
; CHECK: br i1 %hit, label %latch, label %inner, !llvm.loop
; CHECK: br i1 %more, label %outer, label %done{{$}}
define void @inner_ends(i32 %n, i32 %stop) {
top:
  br label %outer
outer:
  %start = phi i32 [ 0, %top ], [ %next, %latch ]
  br label %inner
inner:
  %k = phi i32 [ %start, %outer ], [ %next, %inner ]
  %next = add i32 %k, 2
  %hit = icmp eq i32 %next, %stop
  br i1 %hit, label %latch, label %inner, !llvm.loop !2
latch:
  %more = icmp ult i32 %next, %n
  br i1 %more, label %outer, label %done
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}
!2 = distinct !{!2, !1}
