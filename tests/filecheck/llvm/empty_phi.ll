; REQUIRES: llvm-as-14
; RUN: sluice opt --only --passes const-branch %s -o %t.ll
; RUN: llvm-as-14 %t.ll -o %t.bc
; RUN: FileCheck %s < %t.ll

; CHECK: never:
; CHECK-NEXT: ret i32 poison
define i32 @f(i32 %x) {
top:
  br i1 true, label %always, label %never
always:
  ret i32 0
never:
  %0 = phi i32 [ %x, %top ]
  ret i32 %0
}
