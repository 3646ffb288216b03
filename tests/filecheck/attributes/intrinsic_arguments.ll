; RUN: sluice opt --passes gvn %s | FileCheck %s

declare i32 @llvm.smax.i32(i32, i32)
declare ptr @llvm.ptrmask.p0.i64(ptr, i64) memory(none) nounwind willreturn speculatable
declare ptr @llvm.preserve.array.access.index.p0.p0(ptr, i32, i32) memory(none) nounwind willreturn

; The range is of %x, and 15 is outside it.
; CHECK-LABEL: @exchanged(
; CHECK-NEXT: @llvm.smax.i32(i32 %x, i32 15)
define i32 @exchanged(i32 %x) {
  %larger = call i32 @llvm.smax.i32(i32 15, i32 range(i32 20, 10) %x)
  %same = add i32 %larger, 0
  ret i32 %same
}

; The first may be poison, and the second may not.
; CHECK-LABEL: @aligned_once(
; CHECK-NEXT: call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %mask)
define ptr @aligned_once(ptr %p, i64 %mask) {
  %first = call align 16 ptr @llvm.ptrmask.p0.i64(ptr align 16 %p, i64 %mask)
  %second = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 %mask)
  ret ptr %second
}

; CHECK-LABEL: @two_elements(
; CHECK: ret ptr %wide
define ptr @two_elements(ptr %p) {
  %narrow = call ptr @llvm.preserve.array.access.index.p0.p0(ptr elementtype(i8) %p, i32 0, i32 1)
  %wide = call ptr @llvm.preserve.array.access.index.p0.p0(ptr elementtype(i64) %p, i32 0, i32 1)
  ret ptr %wide
}
