; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

; CHECK-LABEL: (func $allowed
; CHECK: br_table
define i32 @allowed(i32 %x) {
  switch i32 %x, label %other [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label %a ]
a:
  ret i32 5
b:
  ret i32 9
c:
  ret i32 2
other:
  ret i32 0
}

; CHECK-LABEL: (func $forbidden
; CHECK-NOT: br_table
define i32 @forbidden(i32 %x) "no-jump-tables"="true" {
  switch i32 %x, label %other [ i32 0, label %a  i32 1, label %b  i32 2, label %c  i32 3, label %a ]
a:
  ret i32 5
b:
  ret i32 9
c:
  ret i32 2
other:
  ret i32 0
}
