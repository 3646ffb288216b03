; RUN: sluice opt --verify-each --passes sroa,gvn,dce %s | FileCheck %s
target datalayout = "E-i64:64"

; Typed pointers, too.
; CHECK-LABEL: @first_half(
; CHECK-NEXT: ret i32 2
define i32 @first_half() {
  %a = alloca i64
  store i64 8589934593, i64* %a
  %half = bitcast i64* %a to i32*
  %r = load i32, i32* %half
  ret i32 %r
}
