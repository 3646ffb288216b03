; RUN: sluice opt --passes inline --verify-each %s | FileCheck %s

declare void @use(ptr)

define internal void @scratch(i64 %size) alwaysinline {
  %bytes = alloca i8, i64 %size
  call void @use(ptr %bytes)
  ret void
}

; Each iteration gives its stack space back.
; CHECK-LABEL: @user(
; CHECK: [[TOP:%.*]] = call ptr @llvm.stacksave()
; CHECK: alloca i8, i64 %size
; CHECK: call void @llvm.stackrestore(ptr [[TOP]])
define void @user(i64 %size) {
  br label %loop
loop:
  call void @scratch(i64 %size)
  br label %loop
}
