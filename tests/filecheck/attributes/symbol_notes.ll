; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

@watched = internal global i32 1, !unheard_of !0
@plain = internal global i32 2, !type !0

define internal i32 @marked(i32 %unused) !unheard_of !0 {
  %value = load i32, ptr @watched
  ret i32 %value
}

define internal i32 @typed(i32 %unused) !type !0 {
  %value = load i32, ptr @plain
  ret i32 %value
}

; CHECK: load i32, ptr @watched
; CHECK-LABEL: @user(
; CHECK-NEXT: %a = call i32 @marked(i32 %x)
; CHECK-NEXT: add i32 %a, 2
define i32 @user(i32 %x) {
  %a = call i32 @marked(i32 %x)
  %b = call i32 @typed(i32 %x)
  %sum = add i32 %a, %b
  ret i32 %sum
}

!0 = !{i64 0, !"name"}

; As from `#pragma clang section`: code that walks the section can reach it.
@placed = internal global i32 3 #0
attributes #0 = { "data-section"="table" }

; CHECK-LABEL: @reads_placed(
; CHECK-NEXT: load i32, ptr @placed
define i32 @reads_placed() {
  %value = load i32, ptr @placed
  ret i32 %value
}
