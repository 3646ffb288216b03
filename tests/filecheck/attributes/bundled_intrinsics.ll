; An intrinsic with a bundle has more operands than usual, and may do more.
; RUN: sluice opt -O2 --verify-each %s | FileCheck %s

declare void @llvm.lifetime.end.p0(i64, ptr)
declare i32 @llvm.expect.i32(i32, i32)
declare i1 @llvm.is.constant.i32(i32)
declare i32 @__CxxFrameHandler3(...)
declare void @work()

; CHECK-LABEL: @ends_in_cleanup(
; CHECK: %slot = alloca
; CHECK: @llvm.lifetime.end.p0(i64 16, ptr %slot) ["funclet"(token %pad)]
define void @ends_in_cleanup(i64 %i) personality ptr @__CxxFrameHandler3 {
  %slot = alloca [4 x i32]
  %cell = getelementptr i32, ptr %slot, i64 %i
  store i32 1, ptr %cell
  invoke void @work() to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %pad = cleanuppad within none []
  call void @llvm.lifetime.end.p0(i64 16, ptr %slot) ["funclet"(token %pad)]
  cleanupret from %pad unwind to caller
}

; CHECK-LABEL: @unknown(
; CHECK-NEXT: @llvm.expect.i32(i32 %x, i32 1) ["unheard_of"()]
; CHECK-NEXT: @llvm.is.constant.i32(i32 1) ["unheard_of"()]
define i1 @unknown(i32 %x) {
  %likely = call i32 @llvm.expect.i32(i32 %x, i32 1) ["unheard_of"()]
  %known = call i1 @llvm.is.constant.i32(i32 1) ["unheard_of"()]
  ret i1 %known
}
