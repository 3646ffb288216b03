; Slots share their bytes just if no path has both alive.
; RUN: sluice compile %s --target wat | FileCheck %s
target datalayout = "e-m:e-p:32:32-i64:64-n32:64-S128"
target triple = "wasm32-unknown-wasi"

declare void @use(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

; CHECK-LABEL: (func $in_turn
; CHECK: i32.const 64
; CHECK-NEXT: i32.sub
define void @in_turn() {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start.p0(i64 64, ptr %a)
  call void @use(ptr %a)
  call void @llvm.lifetime.end.p0(i64 64, ptr %a)
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @use(ptr %b)
  call void @llvm.lifetime.end.p0(i64 64, ptr %b)
  ret void
}

; CHECK-LABEL: (func $one_path_keeps_it
; CHECK: i32.const 128
; CHECK-NEXT: i32.sub
define void @one_path_keeps_it(i1 %ends) {
  %a = alloca [64 x i8]
  %b = alloca [64 x i8]
  call void @llvm.lifetime.start.p0(i64 64, ptr %a)
  call void @use(ptr %a)
  br i1 %ends, label %end, label %join
end:
  call void @llvm.lifetime.end.p0(i64 64, ptr %a)
  br label %join
join:
  call void @llvm.lifetime.start.p0(i64 64, ptr %b)
  call void @use(ptr %b)
  ret void
}
