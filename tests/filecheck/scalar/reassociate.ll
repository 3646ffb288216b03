; RUN: sluice opt %s --passes reassociate,dce --verify-each | FileCheck %s

; (a + 1) + (b - a) * 2 + 3 + a
; CHECK-LABEL: @collected(
; CHECK-NEXT: %[[TWICE:.*]] = mul i32 %b, 2
; CHECK-NEXT: %[[SUM:.*]] = add i32 %[[TWICE]], 4
; CHECK-NEXT: ret i32 %[[SUM]]
define i32 @collected(i32 %a, i32 %b) {
  %first = add nsw i32 %a, 1
  %difference = sub nsw i32 %b, %a
  %twice = shl i32 %difference, 1
  %both = add i32 %first, %twice
  %more = add i32 %both, 3
  %all = add i32 %more, %a
  ret i32 %all
}

; Multiplying out would cost more.
; CHECK-LABEL: @factored(
; CHECK-NEXT: %sum = add nsw i32 %a, %b
; CHECK-NEXT: %scaled = mul i32 %sum, 12
define i32 @factored(i32 %a, i32 %b) {
  %sum = add nsw i32 %a, %b
  %scaled = mul i32 %sum, 12
  ret i32 %scaled
}
