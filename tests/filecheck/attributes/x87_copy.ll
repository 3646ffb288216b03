; The x87 quiets a signalling NaN that it loads, so there a union's bytes are copied as an integer.
; RUN: sluice opt --passes sroa %s | FileCheck %s
; RUN: sed s/i686/x86_64/ %s | sluice opt --passes sroa | FileCheck %s --check-prefix SSE

target triple = "i686-unknown-linux-gnu"
declare void @llvm.memcpy.p0.p0.i32(ptr, ptr, i32, i1)

; CHECK: load i32, ptr %from
; CHECK: phi i32
; CHECK: store i32 {{.*}}, ptr %to
; SSE: phi float
define void @copy(ptr %to, ptr %from, i1 %is_float) {
top:
  %union = alloca float
  call void @llvm.memcpy.p0.p0.i32(ptr %union, ptr %from, i32 4, i1 false)
  br i1 %is_float, label %negate, label %end
negate:
  %old = load float, ptr %union
  %new = fneg float %old
  store float %new, ptr %union
  br label %end
end:
  call void @llvm.memcpy.p0.p0.i32(ptr %to, ptr %union, i32 4, i1 false)
  ret void
}
