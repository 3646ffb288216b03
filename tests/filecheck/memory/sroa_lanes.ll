; A vector that is also used lane by lane stays one value.
; RUN: sluice opt --passes sroa --verify-each %s | FileCheck %s --implicit-check-not alloca

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

; CHECK: insertelement <4 x float> zeroinitializer, float %x, i64 2
; CHECK: extractelement <2 x i64> {{.*}}, i64 1
define i64 @lanes(float %x, ptr %out) {
  %union = alloca <4 x float>
  call void @llvm.memset.p0.i64(ptr %union, i8 0, i64 16, i1 false)
  %upper = getelementptr i8, ptr %union, i64 8
  store float %x, ptr %upper
  %whole = load <4 x float>, ptr %union
  store <4 x float> %whole, ptr %out
  %bits = load i64, ptr %upper
  ret i64 %bits
}
