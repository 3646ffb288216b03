; RUN: sluice opt --verify-each --passes hoist-loads %s | FileCheck %s

@g = global <4 x i32> zeroinitializer, align 4

; The load is aligned only when its guard says so.
; CHECK: guarded:
; CHECK-NEXT: load <4 x i32>, ptr @g, align 16
define <4 x i32> @f(i32 %n, i1 %is_aligned) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %last = phi <4 x i32> [ zeroinitializer, %entry ], [ %result, %latch ]
  br i1 %is_aligned, label %guarded, label %latch
guarded:
  %loaded = load <4 x i32>, ptr @g, align 16
  br label %latch
latch:
  %result = phi <4 x i32> [ %last, %loop ], [ %loaded, %guarded ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret <4 x i32> %result
}
