; RUN: sluice opt --passes infer-globals,dead-stores,gvn %s | FileCheck %s

@count = internal global i32 0
@root = internal global ptr null
@fixed = external global i8, !absolute_symbol !0

; A leak checker would report what only @root points to.
; CHECK-LABEL: @keeps(
; CHECK-NEXT: store ptr %made, ptr @root
; CHECK-NEXT: ret void
define void @keeps(i32 %n, ptr %made) {
  store i32 %n, ptr @count
  store ptr %made, ptr @root
  ret void
}

; The linker may give it any address, zero too.
; CHECK-LABEL: @is_zero(
; CHECK-NEXT: icmp eq ptr @fixed, null
define i1 @is_zero() {
  %zero = icmp eq ptr @fixed, null
  ret i1 %zero
}
!0 = !{i64 0, i64 256}
