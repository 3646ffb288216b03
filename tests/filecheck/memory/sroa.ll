; RUN: sluice opt --verify-each --passes sroa,gvn,dce %s | FileCheck %s
; RUN: sluice opt --passes sroa --remarks %s 2>&1 >/dev/null | FileCheck --check-prefix=WHY %s \
; RUN:   --implicit-check-not="promoted %a."
target datalayout = "e-i64:64-i128:128"

%pair = type { i32, i32 }
%big = type { i64, [8 x i64] }
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @keep(ptr)

; CHECK-LABEL: @copied_twice(
; CHECK-NEXT: ret i32 %y
; WHY: split %a into 2 variables
define i32 @copied_twice(i32 %x, i32 %y) {
  %a = alloca %pair
  %b = alloca %pair
  %c = alloca %pair
  store i32 %x, ptr %a
  %a1 = getelementptr %pair, ptr %a, i32 0, i32 1
  store i32 %y, ptr %a1
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %c, ptr %b, i64 8, i1 false)
  %c1 = getelementptr i8, ptr %c, i64 4
  %r = load i32, ptr %c1
  ret i32 %r
}

; CHECK-LABEL: @packed(
; CHECK-NEXT: ret i64 8589934593
define i64 @packed() {
  %a = alloca %pair
  store %pair zeroinitializer, ptr %a
  store i32 1, ptr %a
  %a1 = getelementptr %pair, ptr %a, i32 0, i32 1
  store i32 2, ptr %a1
  %r = load i64, ptr %a
  ret i64 %r
}

; CHECK-LABEL: @punned(
; CHECK-NEXT: [[BITS:%.*]] = bitcast double %x to i64
; CHECK-NEXT: [[HIGH:%.*]] = lshr i64 [[BITS]], 48
; CHECK-NEXT: trunc i64 [[HIGH]] to i16
define i16 @punned(double %x) {
  %u = alloca double
  store double %x, ptr %u
  %top = getelementptr i16, ptr %u, i64 3
  %r = load i16, ptr %top
  ret i16 %r
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: ret i64 %high
define i64 @wide(i64 %low, i64 %high) {
  %a = alloca i128
  %b = alloca i128
  store i64 %low, ptr %a
  %a1 = getelementptr i64, ptr %a, i64 1
  store i64 %high, ptr %a1
  %whole = load i128, ptr %a
  store i128 %whole, ptr %b
  %b1 = getelementptr i64, ptr %b, i64 1
  %r = load i64, ptr %b1
  ret i64 %r
}

; CHECK-LABEL: @filled(
; CHECK-NEXT: ret i32 16843009
define i32 @filled() {
  %a = alloca [100 x i32]
  call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 400, i1 false)
  %at = getelementptr i32, ptr %a, i64 7
  %r = load i32, ptr %at
  ret i32 %r
}

; CHECK-LABEL: @mostly_copied(
; CHECK: call void @llvm.memcpy{{.*}} i64 64,
; CHECK: call void @llvm.memcpy{{.*}} i64 64,
; CHECK-NEXT: ret void
define void @mostly_copied(ptr %from, ptr %to) {
  %a = alloca %big
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %a, ptr align 8 %from, i64 72, i1 false)
  store i64 5, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %a, i64 72, i1 false)
  ret void
}

; CHECK-LABEL: @left(
; CHECK-COUNT-5: alloca
; WHY-DAG: did not split %escapes: `call void @keep(
; WHY-DAG: did not split %indexed:
; WHY-DAG: did not split %volatile:
; WHY-DAG: did not split %outside:
; WHY-DAG: did not split %flag: it is used as types that cannot be turned into each other
define i1 @left(i64 %i) {
  %escapes = alloca %pair
  %indexed = alloca %pair
  %volatile = alloca %pair
  %outside = alloca %pair
  %flag = alloca i8
  call void @keep(ptr %escapes)
  %at = getelementptr i32, ptr %indexed, i64 %i
  store i32 1, ptr %at
  store volatile i32 1, ptr %volatile
  store i128 1, ptr %outside
  store i8 1, ptr %flag
  %r = load i1, ptr %flag
  ret i1 %r
}

; The poison in one lane must not spread to the other.
; CHECK-LABEL: @one_lane(
; CHECK: [[FROZEN:%.*]] = freeze <2 x i32> %half
; CHECK-NEXT: bitcast <2 x i32> [[FROZEN]] to i64
define i32 @one_lane(i32 %x) {
  %a = alloca <2 x i32>
  %half = insertelement <2 x i32> poison, i32 %x, i32 0
  store <2 x i32> %half, ptr %a
  %r = load i32, ptr %a
  ret i32 %r
}

; The copy carries four bits that the vector does not.
; CHECK-LABEL: @spare_bits(
; CHECK-NEXT: alloca
define <4 x i1> @spare_bits(ptr %from, ptr %to) {
  %a = alloca i8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %from, i64 1, i1 false)
  %r = load <4 x i1>, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %a, i64 1, i1 false)
  ret <4 x i1> %r
}

; Each part is as well aligned as the copy promised, given its offset.
; CHECK-LABEL: @aligned_parts(
; CHECK: store i32 %x, ptr %to, align 16
; CHECK: store i32 %y, ptr %{{.*}}, align 4
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr align 8 %{{.*}}, ptr align 4 %{{.*}}, i64 64,
define void @aligned_parts(ptr %from, ptr %to, i32 %x, i32 %y) {
  %a = alloca %big
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr %from, i64 72, i1 false)
  store i32 %x, ptr %a
  %a1 = getelementptr i8, ptr %a, i64 4
  store i32 %y, ptr %a1
  call void @llvm.memcpy.p0.p0.i64(ptr align(16) %to, ptr nonnull align 4 %a, i64 72, i1 false)
  ret void
}

; A part that stays in memory is copied from slot to slot, each of which is split in its turn.
; CHECK-LABEL: @narrowed_in_a_row(
; CHECK-NOT: {{undef|poison}}
; CHECK: store i64 %n,
; CHECK-NEXT: call void @keep(ptr %iter)
define void @narrowed_in_a_row(i64 %n) {
  %first = alloca [32 x i8], align 8
  %second = alloca [32 x i8], align 8
  %outer = alloca [32 x i8], align 8
  %inner = alloca [16 x i8], align 8
  %iter = alloca [32 x i8], align 8
  %third = alloca [32 x i8], align 8
  %self = alloca [16 x i8], align 8
  store i64 0, ptr %self
  %p = getelementptr inbounds i8, ptr %self, i64 8
  store i64 %n, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %inner, ptr %self, i64 16, i1 false)
  store i64 0, ptr %outer, align 8
  %a = getelementptr inbounds i8, ptr %outer, i64 8
  store i64 2, ptr %a, align 8
  %b = getelementptr inbounds i8, ptr %outer, i64 16
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %inner, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %first, ptr %outer, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %second, ptr %first, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %third, ptr %second, i64 32, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %iter, ptr %third, i64 32, i1 false)
  call void @keep(ptr %iter)
  ret void
}
