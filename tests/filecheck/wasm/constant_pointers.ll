; A pointer that is a number keeps it, also as a label's.
; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

; CHECK-LABEL: (func $number
; CHECK-NEXT: i32.const 24
define <1 x i32> @number() {
  %bits = ptrtoint <1 x ptr> <ptr inttoptr (i32 24 to ptr)> to <1 x i32>
  ret <1 x i32> %bits
}

; CHECK-LABEL: (func $label
; CHECK-NEXT: i32.const 2
; CHECK-NEXT: i32.const 2
; CHECK-NEXT: i32.{{eq|ne}}
define i32 @label() {
  indirectbr ptr blockaddress(@label, %second), [label %first, label %second]
first:
  ret i32 ptrtoint (ptr blockaddress(@label, %first) to i32)
second:
  ret i32 7
}
