; The inline forms of memcpy and memset call nothing, however long they are.
; RUN: sluice compile %s -O2 --target wat | FileCheck %s --implicit-check-not=call
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

declare void @llvm.memcpy.inline.p0.p0.i32(ptr, ptr, i32, i1)
declare void @llvm.memset.inline.p0.i32(ptr, i8, i32, i1)

; CHECK-COUNT-32: i64.store
define void @move(ptr %to, ptr %from) {
  call void @llvm.memcpy.inline.p0.p0.i32(ptr %to, ptr %from, i32 128, i1 false)
  call void @llvm.memset.inline.p0.i32(ptr %from, i8 0, i32 128, i1 false)
  ret void
}
