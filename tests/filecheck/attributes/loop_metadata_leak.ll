; RUN: sluice opt --passes simplify-cfg %s | FileCheck %s
; CHECK: br i1 %odd, label %inner, label %outer{{$}}
; Only the inner loop promises to end. The outer one may spin for ever, and does for @spin(-1).
define i32 @spin(i32 %stop) {
top:
  br label %outer
outer:
  %k = phi i32 [ 0, %top ], [ %next, %again ]
  %low = and i32 %k, 7
  %hit = icmp eq i32 %low, %stop
  br i1 %hit, label %done, label %inner
inner:
  %j = phi i32 [ %k, %outer ], [ %next, %inner ]
  %next = add i32 %j, 1
  %odd = trunc i32 %next to i1
  br i1 %odd, label %inner, label %again, !llvm.loop !0
again:
  br label %outer
done:
  ret i32 1
}
define i32 @main() {
  %r = call i32 @spin(i32 -1)
  ret i32 %r
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.mustprogress"}

; An exit that is led past an empty block closes no loop, and the promise stays.
; CHECK: br i1 %more, label %loop, label %end, !llvm.loop !2
define void @keeps(ptr %p, i1 %skip) {
  br i1 %skip, label %end, label %loop
loop:
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %empty, !llvm.loop !2
empty:
  br label %end
end:
  ret void
}
!2 = distinct !{!2, !1}
