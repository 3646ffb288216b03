; RUN: sluice opt --passes forward-loads --verify-each %s | FileCheck %s

declare double @sqrt(double)
declare i64 @strlen(ptr)
declare ptr @malloc(i64)
declare i32 @puts(ptr)
declare i64 @strnlen(i64)

; CHECK-LABEL: @known(
; CHECK: ret double 1.0
define double @known(ptr %p, ptr %text, double %x) {
  store double 1.0, ptr %p
  call double @sqrt(double %x)
  call i64 @strlen(ptr %text)
  %new = call ptr @malloc(i64 8)
  store double 2.0, ptr %new
  %value = load double, ptr %p
  ret double %value
}

; CHECK-LABEL: @only_reads_argument(
; CHECK: ret i8 0
define i8 @only_reads_argument() {
  %text = alloca i8
  store i8 0, ptr %text
  call i32 @puts(ptr %text)
  %value = load i8, ptr %text
  ret i8 %value
}

; CHECK-LABEL: @sets_errno(
; CHECK: ret i32 %value
define i32 @sets_errno(ptr %p, double %x) {
  store i32 0, ptr %p
  call double @sqrt(double %x)
  %value = load i32, ptr %p
  ret i32 %value
}

; CHECK-LABEL: @not_the_library(
; CHECK-COUNT-3: load i64
define void @not_the_library(ptr %p) {
  load i64, ptr %p
  call i64 @strlen(ptr %p) nobuiltin
  load i64, ptr %p
  call i64 @strnlen(i64 0)
  load i64, ptr %p
  ret void
}

; CHECK-LABEL: @freestanding(
; CHECK: ret i8 %value
define i8 @freestanding() "no-builtins" {
  %text = alloca i8
  store i8 0, ptr %text
  call i32 @puts(ptr %text)
  %value = load i8, ptr %text
  ret i8 %value
}
