; The IR has no place for a label as an operand, so the function stays as it is.
; RUN: sluice opt -O2 %s | cmp - %s

declare void @g()
define void @f() {
  call void asm sideeffect "", "X"(label %there)
  br label %there
there:
  call void @g() [ "where"(label %there) ]
  ret void
}
