; RUN: sluice opt %s --passes indvars,dce --verify-each | FileCheck %s

declare void @use(double)

; The counter that stays may promise only what both did: %plain is returned even if it is a NaN.
; CHECK-LABEL: @twins
; CHECK: %fast = phi nsz double [ %start, %entry ], [ %fast.next, %loop ]
; CHECK-NOT: phi
; CHECK: %fast.next = fadd nsz double %fast, %step{{$}}
; CHECK: ret double %fast
define double @twins(double %start, double %step, ptr %flag) {
entry:
  br label %loop
loop:
  %fast = phi nnan nsz double [ %start, %entry ], [ %fast.next, %loop ]
  %plain = phi nsz double [ %start, %entry ], [ %plain.next, %loop ]
  %fast.next = fadd nnan nsz double %fast, %step, !fpmath !0
  %plain.next = fadd nsz double %step, %plain
  call void @use(double %fast)
  %again = load volatile i1, ptr %flag
  br i1 %again, label %loop, label %done
done:
  ret double %plain
}

!0 = !{float 2.5}
