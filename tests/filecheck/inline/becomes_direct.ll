; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

define internal i32 @twice(i32 %x) {
  %y = add i32 %x, %x
  ret i32 %y
}

define i32 @apply(ptr %f, i32 %x) {
  %y = call i32 %f(i32 %x)
  ret i32 %y
}

; CHECK-LABEL: @fits(
; CHECK-NEXT: ret i32 42
define i32 @fits() {
  %y = call i32 @apply(ptr @twice, i32 21)
  ret i32 %y
}

define internal i64 @wide(i64 %x) {
  %y = add i64 %x, %x
  ret i64 %y
}

; CHECK-LABEL: @has_another_type(
; CHECK-NEXT: call i32 @wide(i32 21)
define i32 @has_another_type() {
  %y = call i32 @apply(ptr @wide, i32 21)
  ret i32 %y
}
