; RUN: sluice opt --passes inline --verify-each %s | FileCheck %s

declare void @llvm.va_start.p0(ptr)
declare void @use(ptr)

define internal i32 @first(i32 %x, ...) {
  ret i32 %x
}

define internal void @reads_them(i32 %x, ...) {
  %list = alloca [24 x i8]
  call void @llvm.va_start.p0(ptr %list)
  call void @use(ptr %list)
  ret void
}

; Only va_start can see the variable arguments.
; CHECK-LABEL: @user(
; CHECK-NEXT: call void (i32, ...) @reads_them(i32 %a, i32 %b)
; CHECK-NEXT: %sum = add i32 %a, %b
define i32 @user(i32 %a, i32 %b) {
  %alone = call i32 (i32, ...) @first(i32 %a)
  %with_more = call i32 (i32, ...) @first(i32 %b, double 1.0, i32 %a)
  call void (i32, ...) @reads_them(i32 %a, i32 %b)
  %sum = add i32 %alone, %with_more
  ret i32 %sum
}
