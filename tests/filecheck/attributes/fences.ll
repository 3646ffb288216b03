; Other threads of the same call may write through a noalias pointer, and a fence lets that be seen.
; RUN: sluice opt -O2 %s | FileCheck %s

declare void @barrier() convergent nounwind
declare void @unrelated() nounwind

; CHECK-LABEL: @fenced(
; CHECK-COUNT-4: load i32, ptr %p
; CHECK-NOT: load i32, ptr %p
define i32 @fenced(ptr noalias %p, ptr %flag) {
  %a = load i32, ptr %p
  fence acquire
  %b = load i32, ptr %p
  %seen = load atomic i32, ptr %flag acquire, align 4
  %c = load i32, ptr %p
  call void @barrier()
  %d = load i32, ptr %p
  call void @unrelated()
  %e = load i32, ptr %p
  %ab = mul i32 %a, %b
  %cd = mul i32 %c, %d
  %abcd = add i32 %ab, %cd
  %all = xor i32 %abcd, %e
  ret i32 %all
}
