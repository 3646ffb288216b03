; A module without pointers gains one, of the kind that its LLVM reads.
; REQUIRES: llvm-as-14
; RUN: sluice opt -O2 %s -o %t.ll
; RUN: llvm-as-14 %t.ll -o %t.bc
; RUN: FileCheck %s < %t.ll

; CHECK: load i32, i32*
define i32 @choose(i32 %x) {
top:
  switch i32 %x, label %end [ i32 0, label %first  i32 1, label %second  i32 2, label %first ]
first:
  br label %end
second:
  br label %end
end:
  %chosen = phi i32 [ 0, %top ], [ 900, %first ], [ 41, %second ]
  ret i32 %chosen
}

!llvm.ident = !{!0}
!0 = !{!"clang version 14.0.6"}
