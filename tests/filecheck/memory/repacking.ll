; RUN: sluice opt --verify-each --passes gvn,dce %s | FileCheck %s

; CHECK-LABEL: @halves(
; CHECK-NEXT: ret i64 %x
define i64 @halves(i64 %x) {
  %low = trunc i64 %x to i32
  %shifted = lshr i64 %x, 32
  %high = trunc i64 %shifted to i32
  %a = zext i32 %low to i64
  %b = zext i32 %high to i64
  %up = shl i64 %b, 32
  %r = or i64 %a, %up
  ret i64 %r
}

; CHECK-LABEL: @rotated(
; CHECK: ret i64 %r
define i64 @rotated(i64 %x) {
  %down = lshr i64 %x, 32
  %up = shl i64 %x, 32
  %r = or i64 %down, %up
  ret i64 %r
}

; CHECK-LABEL: @overlaid(
; CHECK: ret i32 %r
define i32 @overlaid(i32 %x, i32 %y) {
  %a = zext i32 %x to i64
  %b = zext i32 %y to i64
  %up = shl i64 %b, 16
  %both = or i64 %a, %up
  %r = trunc i64 %both to i32
  ret i32 %r
}

; CHECK-LABEL: @rebuilt(
; CHECK-NEXT: ret { i8, i8 } %x
define { i8, i8 } @rebuilt({ i8, i8 } %x) {
  %a = extractvalue { i8, i8 } %x, 0
  %b = extractvalue { i8, i8 } %x, 1
  %half = insertvalue { i8, i8 } poison, i8 %a, 0
  %r = insertvalue { i8, i8 } %half, i8 %b, 1
  ret { i8, i8 } %r
}

; CHECK-LABEL: @swapped(
; CHECK: ret { i8, i8 } %r
define { i8, i8 } @swapped({ i8, i8 } %x) {
  %a = extractvalue { i8, i8 } %x, 0
  %b = extractvalue { i8, i8 } %x, 1
  %half = insertvalue { i8, i8 } poison, i8 %b, 0
  %r = insertvalue { i8, i8 } %half, i8 %a, 1
  ret { i8, i8 } %r
}

; CHECK-LABEL: @narrowed(
; CHECK: ret ptr %r
define ptr @narrowed(ptr %p) {
  %bits = ptrtoint ptr %p to i32
  %r = inttoptr i32 %bits to ptr
  ret ptr %r
}
