; LLVM infers `memory(argmem: readwrite)` for a lock. Only `nosync` says that it is none.
; RUN: sluice opt -O2 %s | FileCheck %s

@shared = global i32 0

declare void @hand_over(ptr) memory(argmem: readwrite) nounwind
declare void @fill(ptr) memory(argmem: readwrite) nounwind nosync

; CHECK-LABEL: @waits(
; CHECK: store i32 1, ptr @shared
; CHECK: %after = load i32, ptr @shared
; CHECK: ret i32 %after
define i32 @waits(ptr noalias %lock) {
  store i32 1, ptr @shared
  call void @hand_over(ptr %lock)
  %after = load i32, ptr @shared
  store i32 2, ptr @shared
  ret i32 %after
}

; CHECK-LABEL: @works_alone(
; CHECK: ret i32 1
define i32 @works_alone(ptr noalias %buffer) {
  store i32 1, ptr @shared
  call void @fill(ptr %buffer)
  %after = load i32, ptr @shared
  ret i32 %after
}
