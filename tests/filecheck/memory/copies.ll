; NEEDS: forward-copies
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

@digits = private constant [16 x i8] c"0123456789abcdef", align 16
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK-LABEL: @through_temporary(
; CHECK-NEXT: @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 100
; CHECK-NEXT: ret void
define void @through_temporary(ptr noalias %to, ptr %from) {
  %middle = alloca [100 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %middle, ptr %from, i64 100, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %middle, i64 100, i1 false)
  ret void
}

; CHECK-LABEL: @original_changes(
; CHECK: @llvm.memcpy.p0.p0.i64(ptr %to, ptr %middle,
define void @original_changes(ptr noalias %to, ptr %from) {
  %middle = alloca [100 x i8]
  call void @llvm.memcpy.p0.p0.i64(ptr %middle, ptr %from, i64 100, i1 false)
  store i8 0, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %middle, i64 100, i1 false)
  ret void
}

; CHECK-LABEL: @of_a_fill(
; CHECK-NEXT: @llvm.memset.p0.i64(ptr %to, i8 7, i64 100
; CHECK-NEXT: ret void
define void @of_a_fill(ptr %to) {
  %middle = alloca [100 x i8]
  call void @llvm.memset.p0.i64(ptr %middle, i8 7, i64 100, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %middle, i64 100, i1 false)
  ret void
}

; CHECK-LABEL: @local_table(
; CHECK-NEXT: getelementptr i8, ptr @digits
define i8 @local_table(i64 %i) {
  %table = alloca [16 x i8], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %table, ptr align 16 @digits, i64 16, i1 false)
  %at = getelementptr i8, ptr %table, i64 %i
  %digit = load i8, ptr %at
  ret i8 %digit
}

; CHECK-LABEL: @small(
; CHECK-NEXT: [[BITS:%.*]] = load i32, ptr %from, align 4, !tbaa !2
; CHECK-NEXT: store i32 [[BITS]], ptr %to, align 2, !tbaa !2
define void @small(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 2 %to, ptr align 4 %from, i64 4, i1 false), !tbaa.struct !3
  ret void
}

; CHECK-LABEL: @load_of_copy(
; CHECK: ret i32 5
define i32 @load_of_copy(ptr %to, ptr %from) {
  %field = getelementptr i8, ptr %from, i64 8
  store i32 5, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 100, i1 false)
  %copied = getelementptr i8, ptr %to, i64 8
  %value = load i32, ptr %copied
  ret i32 %value
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!1, !1, i64 0}
!3 = !{i64 0, i64 4, !2}

define internal i1 @same(ptr %a, ptr %b) noinline {
  %equal = icmp eq ptr %a, %b
  ret i1 %equal
}

; The copy is another object than the constant.
; CHECK-LABEL: @compared_by_callee(
; CHECK: call i1 @same(ptr %copy, ptr %other)
define i1 @compared_by_callee(ptr %other) {
  %copy = alloca [16 x i8], align 16
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %copy, ptr align 16 @digits, i64 16, i1 false)
  %equal = call i1 @same(ptr %copy, ptr %other)
  ret i1 %equal
}
