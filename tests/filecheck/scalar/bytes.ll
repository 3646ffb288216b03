; RUN: sluice opt %s --passes gvn,dce --verify-each | FileCheck %s

; CHECK-LABEL: @swapped(
; CHECK-NEXT: %all = call i32 @llvm.bswap.i32(i32 %x)
define i32 @swapped(i32 %x) {
  %a = lshr i32 %x, 24
  %down = lshr i32 %x, 8
  %b = and i32 %down, 65280
  %second = and i32 %x, 65280
  %c = shl i32 %second, 8
  %d = shl i32 %x, 24
  %ab = or i32 %a, %b
  %abc = or i32 %ab, %c
  %all = or i32 %abc, %d
  ret i32 %all
}

; The middle bytes stay where they are.
; CHECK-LABEL: @ends_only(
; CHECK-NOT: call
; CHECK: ret
define i32 @ends_only(i32 %x) {
  %a = lshr i32 %x, 24
  %b = and i32 %x, 16776960
  %d = shl i32 %x, 24
  %ab = or i32 %a, %b
  %all = or i32 %ab, %d
  ret i32 %all
}
