; RUN: sluice opt %s --passes late-algebra,dce --verify-each | FileCheck %s
; RUN: grep -v '^!' %s | sluice opt --from llvm --passes late-algebra | FileCheck --check-prefix=OLD %s

; nneg is written only for an LLVM that is known to read it.
; CHECK-LABEL: @assumed(
; CHECK-NEXT: %wide = zext nneg i32 %x to i64
; CHECK-NEXT: ret i64 %wide
; OLD: %wide = zext i32 %x to i64
define i64 @assumed(i32 %x) {
  %positive = icmp sgt i32 %x, 0
  call void @llvm.assume(i1 %positive)
  %wide = sext i32 %x to i64
  ret i64 %wide
}

; CHECK-LABEL: @questions(
; CHECK: call void @use(i1 true, i1 false, i64 12)
define void @questions(i32 %x) {
  %slot = alloca [16 x i8]
  %inside = getelementptr i8, ptr %slot, i64 4
  %yes = call i1 @llvm.is.constant.i32(i32 3)
  %no = call i1 @llvm.is.constant.i32(i32 %x)
  %left = call i64 @llvm.objectsize.i64.p0(ptr %inside, i1 false, i1 true, i1 false)
  call void @use(i1 %yes, i1 %no, i64 %left)
  ret void
}

; CHECK-LABEL: @checked(
; CHECK: %product = shl nuw i64 %wide, 3
; CHECK: call void @use(i1 false, i1 %may, i64 %product)
define void @checked(i32 %n) {
  %wide = zext i32 %n to i64
  %both = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %wide, i64 8)
  %product = extractvalue { i64, i1 } %both, 0
  %cannot = extractvalue { i64, i1 } %both, 1
  %large = call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %wide, i64 8589934592)
  %may = extractvalue { i64, i1 } %large, 1
  call void @use(i1 %cannot, i1 %may, i64 %product)
  ret void
}

declare void @use(i1, i1, i64)
declare void @llvm.assume(i1)
declare i1 @llvm.is.constant.i32(i32)
declare i64 @llvm.objectsize.i64.p0(ptr, i1, i1, i1)
declare { i64, i1 } @llvm.umul.with.overflow.i64(i64, i64)

!llvm.ident = !{!0}
!0 = !{!"clang version 19.1.0"}
