; An i128 lies where C's va_arg looks for it, whatever the data layout says.
; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

declare void @take(...)

; CHECK: i64.const 5
; CHECK-NEXT: i64.store offset=16
define void @pass() {
  call void (...) @take(i32 1, i128 5)
  ret void
}
