; RUN: sluice opt %s --passes fold-calls,dce --verify-each | FileCheck %s

@word = constant [6 x i8] c"hello\00"
@other = constant [5 x i8] c"help\00"
@line = constant [4 x i8] c"hi\0A\00"
@escaped = constant [4 x i8] c"%%\0A\00"
@changing = global [3 x i8] c"ab\00"

; CHECK-LABEL: @strings(
; CHECK-NEXT: %unknown = call i64 @strlen(ptr @changing)
; CHECK-NEXT: %own = call i64 @strlen(ptr @word)
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr {{.*}}%to, ptr {{.*}}@word, i64 6, i1 false)
; CHECK-NEXT: (i64 3, i64 %unknown, i64 %own, i32 -1, i32 0, ptr null)
define void @strings(ptr %to) {
  %rest = call i64 @strlen(ptr getelementptr (i8, ptr @word, i64 2))
  %unknown = call i64 @strlen(ptr @changing)
  %own = call i64 @strlen(ptr @word) nobuiltin
  %order = call i32 @strcmp(ptr @word, ptr @other)
  %prefix = call i32 @memcmp(ptr @word, ptr @other, i64 3)
  %missing = call ptr @strchr(ptr @word, i32 120)
  %copy = call ptr @strcpy(ptr %to, ptr @word)
  call void (...) @use(i64 %rest, i64 %unknown, i64 %own, i32 %order, i32 %prefix, ptr %missing)
  ret void
}

; CHECK-LABEL: @output(
; CHECK-NEXT: call i32 @puts(
; CHECK-NEXT: @printf(ptr @escaped)
; CHECK-NEXT: %counted = call i32 (ptr, ...) @printf(ptr @line)
define i32 @output() {
  %plain = call i32 (ptr, ...) @printf(ptr @line)
  %formats = call i32 (ptr, ...) @printf(ptr @escaped)
  %counted = call i32 (ptr, ...) @printf(ptr @line)
  ret i32 %counted
}

; The root of -1 sets errno.
; CHECK-LABEL: @mathematics(
; CHECK-NEXT: %[[SQUARE:.*]] = fmul double %x, %x
; CHECK-NEXT: %error = call double @sqrt(double -1
; CHECK-NEXT: (double %[[SQUARE]], double 3.000000e+00, double %error)
define void @mathematics(double %x) {
  %square = call double @pow(double %x, double 2.0)
  %root = call double @sqrt(double 9.0)
  %error = call double @sqrt(double -1.0)
  call void (...) @use(double %square, double %root, double %error)
  ret void
}

declare void @use(...)
declare i64 @strlen(ptr)
declare i32 @strcmp(ptr, ptr)
declare i32 @memcmp(ptr, ptr, i64)
declare ptr @strchr(ptr, i32)
declare ptr @strcpy(ptr, ptr)
declare i32 @printf(ptr, ...)
declare double @pow(double, double)
declare double @sqrt(double)
